import { Button, Stack, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadUrl } from '../api/client';
import { Markdown } from '../shared/Markdown';
import { taskApiPath } from './paths';
import { organizes, useTask } from './scope';
import { Section } from './Section';
import type { ActionProps } from './slots';
import { TaskDates } from './TaskDates';

export function DatesCard(): ReactElement {
  const { t } = useTranslation('campaigns');
  return (
    <Section title={t('dates.title')}>
      <TaskDates />
    </Section>
  );
}

export function GuidelinesCard(): ReactElement {
  const { t } = useTranslation('campaigns');
  const { campaign, task } = useTask();
  return (
    <Section title={t('guidelines')}>
      <Markdown lang={campaign.language}>{task.guidelines}</Markdown>
    </Section>
  );
}

export function DownloadsCard(): ReactElement {
  const { t } = useTranslation('campaigns');
  const { hasCorpus, timeline } = useTask().task;
  return (
    <Section title={t('downloads.title')}>
      {hasCorpus && <Download what="corpus" route="corpus/file" released={timeline.corpusReleased} />}
      <Download what="questions" route="released-questions/file" released={timeline.questionsReleased} />
    </Section>
  );
}

function Download(props: { what: 'corpus' | 'questions'; route: string; released: boolean }): ReactElement {
  const { what, route, released } = props;
  const { t } = useTranslation('campaigns');
  const { campaign, task } = useTask();
  return (
    <Stack gap={4}>
      {(released || organizes(task)) && (
        <Button
          component="a"
          href={downloadUrl(`${taskApiPath(campaign.id, task.id)}/${route}`)}
          download
          variant="default"
          justify="flex-start"
          leftSection={<IconDownload size={16} aria-hidden />}
        >
          {t(`downloads.${what}`)}
        </Button>
      )}
      {!released && (
        <Text size="sm" c="dimmed">
          {t(`downloads.embargo.${what}`)}
        </Text>
      )}
    </Stack>
  );
}

export function CorpusAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('campaigns');
  const { path } = useTask();
  return (
    <Button
      component="a"
      href={downloadUrl(`${taskApiPath(path.campaign, path.task)}/corpus/file`)}
      download
      variant={variant}
      leftSection={<IconDownload size={18} aria-hidden />}
    >
      {t('downloads.getCorpus')}
    </Button>
  );
}
