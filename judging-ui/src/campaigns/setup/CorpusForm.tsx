import { Button, Divider, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskApiPath } from '../paths';
import { organizes, useTask } from '../scope';
import {
  ActionError,
  ConfirmButton,
  ConflictAlert,
  DataTable,
  Form,
  notifySuccess,
  QueryBoundary,
  refreshPage,
  UnlessArchived,
  useAction,
  useEdit,
} from '../../base/ui';
import { ExternalCorpusForm, NameCorpusButton } from './ExternalCorpusForm';
import { MarkdownField, type StepProps } from './fields';
import { useJobUpload } from './job-upload';
import { useCorpusPreview, useTaskSaving, useTaskSettings } from './queries';
import { useRefreshIfReplaced } from './replaced-corpus';
import { JobUploader } from './upload-parts';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';

export function CorpusForm({ onSaved }: StepProps): ReactElement {
  const { externalCorpus } = useTask().task;
  if (externalCorpus === null) return <HostedCorpusForm onSaved={onSaved} />;
  return <ExternalCorpusForm name={externalCorpus} onSaved={onSaved} />;
}

function HostedCorpusForm({ onSaved }: StepProps): ReactElement {
  const { t } = useTranslation('setup');
  const { path } = useTask();
  const preview = useCorpusPreview();
  const base = preview.data?.version ?? null;
  const upload = useJobUpload(
    taskApiPath(path.campaign, path.task),
    (body) => unwrap(api.POST(`${CORPUS}/from-upload`, { params: { path }, body: { ...body, base } })),
    async () => {
      await refreshPage();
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
      <UnlessArchived>{preview.data && <OtherChoices base={base} />}</UnlessArchived>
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
  const textOf = ({ title, text }: (typeof documents)[number]): ReactElement => (
    <>
      {title && <b>{title} · </b>}
      {text}
    </>
  );
  return (
    <div>
      <Text fw={600}>{t('corpus.count', { count: documentCount })}</Text>
      <DataTable
        label={t('corpus.first')}
        rows={documents}
        columns={[
          { header: t('fields.id'), style: { whiteSpace: 'nowrap' }, cell: ({ id }) => id },
          { header: t('corpus.text'), lang: campaign.language, cell: textOf },
        ]}
      />
    </div>
  );
}

function OtherChoices({ base }: { base: string | null }): ReactElement | null {
  const { t } = useTranslation('setup');
  const { campaign, path } = useTask();
  const reuse = useAction((task: string, confirm) =>
    unwrap(api.PUT(CORPUS, { params: { path }, body: { task, base, confirm } })),
  );
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE(CORPUS, { params: { path, query: { base: base ?? undefined } } })),
  });
  useRefreshIfReplaced(reuse.error ?? remove.error);
  const hasCorpus = base !== null;
  // Reuse is offered to a task with no corpus, so that one click never discards an upload.
  const others = hasCorpus ? [] : campaign.tasks.filter((other) => other.hasCorpus && organizes(other));
  return (
    <>
      <Group gap="xs">
        {others.map(({ id, title }) => (
          <Button key={id} variant="default" disabled={reuse.isPending} onClick={() => reuse.mutate(id)}>
            {t('corpus.reuse', { title })}
          </Button>
        ))}
        {!hasCorpus && <NameCorpusButton base={null} />}
        {hasCorpus && (
          <ConfirmButton
            danger
            label={t('corpus.remove')}
            title={t('corpus.remove')}
            button={{ variant: 'default' }}
            act={() => remove.mutateAsync()}
          >
            {t('corpus.removeWarning')}
          </ConfirmButton>
        )}
      </Group>
      <ActionError action={reuse} />
    </>
  );
}

function LicenceForm({ saved, onSaved }: StepProps & { saved: string }): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign } = useTask();
  const { form, ...saving } = useEdit({
    stored: { licence: saved },
    fieldsOf: ({ licence }) => ({ licence: licence.trim() === '' ? '' : licence }),
    ...useTaskSaving(onSaved),
  });
  return (
    <Form action={saving} label={t(onSaved ? 'saveAndGo' : 'corpus.saveLicence')} onSubmit={saving.submit}>
      <MarkdownField
        label={t('corpus.licence')}
        description={t('corpus.licenceHelp')}
        rows={5}
        lang={campaign.language}
        {...form.getInputProps('licence')}
      />
      <ConflictAlert saving={saving} nameField={() => ({ label: t('corpus.licence') })} />
    </Form>
  );
}
