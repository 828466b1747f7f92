import { Button, Divider, Group, Stack, Table, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { taskApiPath } from '../paths';
import { organizes, useTask } from '../scope';
import { ConsentDialog } from '../../base/shared/ConsentDialog';
import { ConfirmDialog, notifySuccess, QueryBoundary, ScrollingTable, useEdit } from '../../base/ui';
import { MarkdownField, SaveRow, type StepProps } from './fields';
import { useJobUpload } from './job-upload';
import { refresh, useCorpusPreview, useTaskSaving, useTaskSettings } from './queries';
import { Failure, JobUploader } from './upload-parts';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';

/** Shows the corpus that someone else has put there meanwhile. */
function useRefreshIfReplaced(error: unknown): void {
  const { campaign } = useTask();
  useEffect(() => {
    if (error instanceof ApiError && error.code === 'corpus-changed') void refresh(campaign.id);
  }, [error, campaign.id]);
}

export function CorpusForm({ onSaved }: StepProps): ReactElement {
  const { t } = useTranslation('setup');
  const { path } = useTask();
  const preview = useCorpusPreview();
  const base = preview.data?.version ?? null;
  const upload = useJobUpload(
    taskApiPath(path.campaign, path.task),
    (body) => unwrap(api.POST(`${CORPUS}/from-upload`, { params: { path }, body: { ...body, base } })),
    async () => {
      await refresh(path.campaign);
      notifySuccess(t('corpus.imported'));
    },
  );
  useRefreshIfReplaced(upload.mutation.error);
  return (
    <Stack>
      <QueryBoundary query={preview}>{(corpus) => <Preview {...corpus} />}</QueryBoundary>
      {preview.data && (
        <JobUploader
          help={t('corpus.help')}
          warning={base !== null && t('corpus.replaceWarning', { count: preview.data.documentCount })}
          upload={upload}
        />
      )}
      {preview.data && <OtherChoices base={base} />}
      <Divider />
      <QueryBoundary query={useTaskSettings()}>
        {({ licence }) => <LicenceForm saved={licence} onSaved={onSaved} />}
      </QueryBoundary>
    </Stack>
  );
}

function Preview({ documentCount, documents }: Schemas['CorpusPreview']): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign } = useTask();
  if (documentCount === 0) return <Text>{t('corpus.none')}</Text>;
  return (
    <div>
      <Text fw={600}>{t('corpus.count', { count: documentCount })}</Text>
      <ScrollingTable label={t('corpus.first')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('fields.id')}</Table.Th>
            <Table.Th>{t('corpus.text')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {documents.map(({ id, title, text }) => (
            <Table.Tr key={id}>
              <Table.Td style={{ whiteSpace: 'nowrap' }}>{id}</Table.Td>
              <Table.Td lang={campaign.language}>
                {title && <b>{title} · </b>}
                {text}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
    </div>
  );
}

function OtherChoices({ base }: { base: string | null }): ReactElement | null {
  const { t } = useTranslation('setup');
  const { campaign, path } = useTask();
  const [removing, setRemoving] = useState(false);
  const reuse = useMutation({
    mutationFn: (body: Schemas['CorpusReuse']) =>
      unwrap(api.PUT(CORPUS, { params: { path }, body: { ...body, base } })),
    onSuccess: () => refresh(campaign.id),
  });
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE(CORPUS, { params: { path, query: { base: base ?? undefined } } })),
    onSuccess: () => refresh(campaign.id).then(() => setRemoving(false)),
  });
  useRefreshIfReplaced(reuse.error ?? remove.error);
  const hasCorpus = base !== null;
  // Reuse is offered to a task with no corpus, so that one click never discards an upload.
  const others = hasCorpus ? [] : campaign.tasks.filter((other) => other.hasCorpus && organizes(other));
  if (!hasCorpus && others.length === 0) return null;
  return (
    <>
      <Group gap="xs">
        {others.map(({ id, title }) => (
          <Button key={id} variant="default" disabled={reuse.isPending} onClick={() => reuse.mutate({ task: id })}>
            {t('corpus.reuse', { title })}
          </Button>
        ))}
        {hasCorpus && (
          <Button variant="default" onClick={() => setRemoving(true)}>
            {t('corpus.remove')}
          </Button>
        )}
      </Group>
      <Failure error={reuse.error} />
      <ConsentDialog
        error={reuse.error}
        onConfirm={() => reuse.variables && reuse.mutate({ ...reuse.variables, confirm: true })}
        onClose={reuse.reset}
      />
      <ConfirmDialog
        opened={removing}
        danger
        title={t('corpus.remove')}
        confirmLabel={t('corpus.remove')}
        loading={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate()}
        onClose={() => {
          setRemoving(false);
          remove.reset();
        }}
      >
        {t('corpus.removeWarning')}
      </ConfirmDialog>
    </>
  );
}

function LicenceForm({ saved, onSaved }: StepProps & { saved: string }): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign } = useTask();
  const { form, ...saving } = useEdit({
    stored: { licence: saved },
    formOf: (stored) => stored,
    fieldsOf: ({ licence }) => ({ licence: licence.trim() === '' ? '' : licence }),
    ...useTaskSaving(onSaved),
  });
  return (
    <form onSubmit={saving.submit}>
      <Stack>
        <MarkdownField
          label={t('corpus.licence')}
          description={t('corpus.licenceHelp')}
          rows={5}
          lang={campaign.language}
          value={form.values.licence}
          onChange={(value) => form.setFieldValue('licence', value)}
        />
        <SaveRow
          saving={saving}
          nameField={() => ({ label: t('corpus.licence') })}
          label={t(onSaved ? 'saveAndGo' : 'corpus.saveLicence')}
        />
      </Stack>
    </form>
  );
}
