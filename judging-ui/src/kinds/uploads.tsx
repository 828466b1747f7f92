import { Button, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { taskApiPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import { sendFile, type Sending } from '../campaigns/setup/upload';
import { FilePicker, FileProblems, UploadError } from '../campaigns/setup/upload-parts';
import { ActionError, refreshPage, Section, useAction, useArchived } from '../base/ui';
import { ImagesButton, useImages } from './cards';
import { useOtherKind } from './queries';

interface Props<Report> {
  route: string;
  help: string;
  warning: string;
  wouldReplace?: () => Promise<boolean>;
  outcome: (report: Report) => string;
}

function TaskUpload<Report extends { problems: Schemas['Problem'][] }>({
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
  const columns = useOtherKind()?.voteColumns.join(', ') ?? '';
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

function Conditions(): ReactElement {
  const { t } = useTranslation('kinds');
  const { task, path } = useTask();
  const [text, setText] = useState('1, 5');
  const depths = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  const isSound = depths.length <= 10 && depths.every((depth) => Number.isInteger(depth) && depth >= 1 && depth <= 100);
  const build = useAction((_: void, confirm) =>
    unwrap(
      api.POST('/api/campaigns/{campaign}/tasks/{task}/evidence-conditions', {
        params: { path },
        body: { depths, confirm },
      }),
    ),
  );
  return (
    <>
      <Title order={3}>{t('conditions.title')}</Title>
      <Text size="sm" maw="75ch">
        {t(task.hasCorpus ? 'conditions.help' : 'conditions.noCorpus')}
      </Text>
      {task.hasCorpus && (
        <Group align="flex-end">
          <TextInput
            label={t('conditions.depths')}
            value={text}
            error={!isSound && t('conditions.badDepths')}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Button variant="default" disabled={!isSound} loading={build.isPending} onClick={() => build.mutate()}>
            {t('conditions.build')}
          </Button>
        </Group>
      )}
      {build.data && (
        <Text role="status">
          {t('conditions.done', { added: String(build.data.added.length), removed: String(build.data.removed.length) })}
        </Text>
      )}
      <ActionError action={build} />
    </>
  );
}

/** What a kind adds to its file of questions. */
export function QuestionExtras(): ReactElement | null {
  const { t } = useTranslation('kinds');
  const takes = useOtherKind()?.takes;
  const images = useImages();
  if (useArchived()) return null;
  if (!takes?.concepts && !takes?.images && !takes?.conditions) return null;
  return (
    <Stack>
      {takes.concepts && (
        <>
          <Title order={3}>{t('concepts.title')}</Title>
          <TaskUpload<Schemas['QuestionFileReport']>
            route="concept-file"
            help={t('concepts.help')}
            warning={t('concepts.warning')}
            outcome={({ changed }) => t('concepts.done', { count: changed.length })}
          />
        </>
      )}
      {takes.images && (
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
      )}
      {takes.conditions && <Conditions />}
    </Stack>
  );
}
