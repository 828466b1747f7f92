import { Group, NativeSelect, SimpleGrid, Stack, Text, TextInput, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, asFormData, unwrap } from '../base/api/client';
import { ConflictAlert, Details, Form, requireUnchanged, RowButton, useAction, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import type { Sending } from '../campaigns/setup/upload';
import { FilePicker, FileProblems, UploadError } from '../campaigns/setup/upload-parts';
import { type Run, RUNS, useRuns } from './queries';

const DOCUMENTS = `${RUNS}/{run}/documents` as const;

/** What a team adds to learn where its system loses. None of it changes a score. */
export function RunStudy({ run }: { run: Run }): ReactElement | null {
  const { t } = useTranslation('runs');
  const { task } = useTask();
  const others = (useRuns().data ?? []).filter(
    ({ team, status, id }) => team === run.team && status === 'accepted' && id !== run.id,
  );
  if (run.status !== 'accepted' || (!task.hasCorpus && others.length === 0)) return null;
  return (
    <Details open={run.documentsFile !== null || run.variantOf !== null} summary={t('study.title')} size="md" fw={600}>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" mt="sm">
        {task.hasCorpus && <DocumentRanking run={run} />}
        {others.length > 0 && <Variant run={run} others={others.map(({ name }) => name)} />}
      </SimpleGrid>
    </Details>
  );
}

function DocumentRanking({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const params = { path: { ...useTask().path, run: run.id } };
  const change = useAction(async (sending: Sending | null) => {
    if (!sending) return unwrap(api.DELETE(DOCUMENTS, { params })).then(() => []);
    const body = { file: await requireUnchanged(sending.file), encoding: sending.hints?.encoding };
    return (await unwrap(api.PUT(DOCUMENTS, { params, body, bodySerializer: asFormData }))).problems;
  });
  return (
    <Stack gap="xs">
      <Title order={3}>{t('study.documents')}</Title>
      {run.documentsFile !== null && (
        <Group gap="xs">
          <Text size="sm" role="status">
            {t('study.attached', { name: run.documentsFile })}
          </Text>
          <RowButton onClick={() => change.mutate(null)}>{t('study.detach')}</RowButton>
        </Group>
      )}
      <FilePicker
        help={t('study.documentsHelp')}
        warning={run.documentsFile !== null && t('study.replaceWarning', { name: run.documentsFile })}
        busy={change.isPending}
        onChoose={(file) => change.mutate({ file })}
      />
      <UploadError upload={change} /> <FileProblems problems={change.data ?? []} />
    </Stack>
  );
}

function Variant({ run, others }: { run: Run; others: string[] }): ReactElement {
  const { t } = useTranslation('runs');
  const params = { path: { ...useTask().path, run: run.id } };
  const [wasSaved, setWasSaved] = useState(false);
  const { form, ...saving } = useEdit({
    stored: { of: run.variantOf, difference: run.variantDifference },
    formOf: ({ of, difference }) => ({ of: of ?? '', difference }),
    fieldsOf: ({ of, difference }) => ({ of: of || null, difference }),
    send: (body) => unwrap(api.PUT(`${RUNS}/{run}/variant`, { params, body })),
    onSaved: () => setWasSaved(true),
  });
  return (
    <Form
      action={saving}
      label={t(wasSaved && !saving.unsaved ? 'study.saved' : 'study.save')}
      button={{ variant: 'default', disabled: !saving.unsaved }}
      onSubmit={saving.submit}
    >
      <Title order={3}>{t('study.variant')}</Title>
      <NativeSelect
        label={t('study.of')}
        description={t('study.variantHelp')}
        data={[{ value: '', label: t('study.none') }, ...others]}
        {...form.getInputProps('of')}
      />
      {form.values.of && (
        <TextInput
          label={t('study.difference')}
          placeholder={t('study.example')}
          maxLength={200}
          {...form.getInputProps('difference')}
        />
      )}
      <ConflictAlert
        saving={saving}
        nameField={([field]) => ({ label: t(field === 'of' ? 'study.of' : 'study.difference') })}
      />
    </Form>
  );
}
