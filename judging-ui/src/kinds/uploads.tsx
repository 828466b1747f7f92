import { Group, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { type Schemas } from '../base/api/client';
import { taskApiPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import { sendFile, type Sending } from '../campaigns/setup/upload';
import { FilePicker, FileProblems, UploadError } from '../campaigns/setup/upload-parts';
import { refreshPage, Section, useArchived } from '../base/ui';
import { ImagesButton, useImages } from './cards';
import { useKind } from './queries';

interface Props<Report> {
  route: string;
  help: string;
  warning: string;
  wouldReplace?: () => Promise<boolean>;
  outcome: (report: Report) => string;
}

export function TaskUpload<Report extends { problems: Schemas['Problem'][] }>({
  route,
  help,
  warning,
  wouldReplace,
  outcome,
}: Props<Report>): ReactElement {
  const { path } = useTask();
  const send = useMutation({
    mutationFn: (sending: Sending) => sendFile<Report>(`${taskApiPath(path.campaign, path.task)}/${route}`, sending),
    onSuccess: refreshPage,
  });
  return (
    <>
      <FilePicker
        help={help}
        warning={warning}
        wouldReplace={wouldReplace}
        busy={send.isPending}
        onChoose={(file) => send.mutate({ file })}
      />
      {send.data && <Text role="status">{outcome(send.data)}</Text>}
      <FileProblems problems={send.data?.problems ?? []} />
      <UploadError upload={send} />
    </>
  );
}

export function VoteImportCard(): ReactElement | null {
  const { t } = useTranslation('kinds');
  const columns = useKind()?.voteColumns.join(', ') ?? '';
  if (useArchived()) return null;
  return (
    <Section title={t('votes.title')}>
      <TaskUpload<Schemas['JudgmentFileReport']>
        route="judging/file"
        help={t('votes.help', { columns })}
        warning={t('votes.warning')}
        outcome={({ judgments }) => t('votes.done', { count: judgments })}
      />
    </Section>
  );
}

export function ImagesUpload(): ReactElement | null {
  const { t } = useTranslation('kinds');
  const images = useImages();
  if (!useKind()?.takesImages) return null;
  return (
    <>
      <Group justify="space-between">
        <Title order={3}>{t('images.title')}</Title>
        <ImagesButton />
      </Group>
      <TaskUpload<Schemas['ImagesReport']>
        route="images"
        help={t('images.help')}
        warning={t('images.warning')}
        wouldReplace={async () => {
          const { data, isError } = await images.refetch();
          return isError || data?.bytes !== null;
        }}
        outcome={(report) => t('images.done', { count: report.images })}
      />
    </>
  );
}
