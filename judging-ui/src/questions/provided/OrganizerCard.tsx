import { Button, Group, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ConfirmButton,
  ConfirmDialog,
  DateTime,
  ErrorAlert,
  notifySuccess,
  Section,
  UnlessArchived,
  useJob,
} from '../../base/ui';
import { DownloadButton } from '../../campaigns/DownloadButton';
import { taskApiPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { FilePicker, FileProblems, StepProgress, UploadError } from '../../campaigns/setup/upload-parts';
import { type Sending, sendFile } from '../../campaigns/setup/upload';
import { PROVIDED, type Ranking, useProvided } from './queries';
import { StaleNotice } from './StaleNotice';

export function OrganizerCard(): ReactElement {
  const { t } = useTranslation('provided');
  const { task, path } = useTask();
  const { data, error, refetch } = useProvided();
  const ranking = data?.ranking;
  // Without a file from another engine, the built-in search ranks the documents.
  const job = useJob(
    (sending: Sending | null) =>
      sending
        ? sendFile<Schemas['StartedJob']>(`${taskApiPath(path.campaign, path.task)}/provided-documents/file`, sending)
        : unwrap(api.POST(PROVIDED, { params: { path } })),
    () => notifySuccess(t('saved')),
  );
  const [replacing, setReplacing] = useState(false);

  async function remove(): Promise<void> {
    await unwrap(api.DELETE(PROVIDED, { params: { path } }));
    job.reset();
  }

  function rank(): void {
    setReplacing(false);
    job.mutate(null);
  }
  async function rankOrAsk(): Promise<void> {
    const latest = await refetch();
    if (latest.data?.ranking?.fileName) setReplacing(true);
    else if (!latest.isError) rank();
  }

  return (
    <Section title={t('title')}>
      <Text size="sm" maw="75ch">
        {t('purpose')} {task.timeline.questionsReleased && t('released')}
      </Text>
      {ranking && <Summary {...ranking} />}
      <UnlessArchived>
        <Group gap="xs">
          <Button variant="default" disabled={!data || job.isPending} onClick={() => void rankOrAsk()}>
            {t(ranking ? 'rankAgain' : 'rank')}
          </Button>
          {ranking && (
            <ConfirmButton
              danger
              label={t('remove')}
              title={t('remove')}
              button={{ variant: 'default', disabled: job.isPending }}
              act={remove}
            >
              {t('removeWarning')}
            </ConfirmButton>
          )}
        </Group>
      </UnlessArchived>
      {job.isPending && <StepProgress {...job.progress} />}
      <FilePicker
        help={t('uploadHelp')}
        warning={t('fileWarning')}
        wouldReplace={async () => {
          const latest = await refetch();
          return latest.isError || latest.data?.ranking !== null;
        }}
        busy={job.isPending}
        onChoose={(file) => job.mutate({ file })}
      />
      <ErrorAlert error={error} />
      <UploadError upload={job} /> <FileProblems problems={job.data?.problems ?? []} />
      <ConfirmDialog
        opened={replacing}
        title={t('rankAgain')}
        confirmLabel={t('rankAgain')}
        onConfirm={rank}
        onClose={() => setReplacing(false)}
      >
        {t('replaceWarning', { name: ranking?.fileName ?? '' })}
      </ConfirmDialog>
    </Section>
  );
}

function Summary(ranking: Ranking): ReactElement {
  const { t } = useTranslation('provided');
  const { fileName, createdAt, questions } = ranking;
  return (
    <>
      <Text size="sm" fw={600}>
        {fileName === null ? t('bySearch') : t('byFile', { name: fileName })} <DateTime value={createdAt} />
        <br />
        {t('covered', { number: String(questions) })}
      </Text>
      <StaleNotice {...ranking} />
      <Group gap="xs">
        <DownloadButton route="provided-documents/file">{t('run')}</DownloadButton>
        <DownloadButton route="provided-documents/file?format=jsonl">{t('texts')}</DownloadButton>
      </Group>
    </>
  );
}
