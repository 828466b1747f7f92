import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, Hint, Markdown, Section } from '../base/ui';
import { ImagesButton } from '../kinds/cards';
import { WhereToGet } from '../corpus/external/WhereToGet';
import { useMustAcceptLicence } from '../corpus/licence/queries';
import { CorpusChecksum } from './CorpusChecksum';
import { DownloadButton } from './DownloadButton';
import { taskPath } from './paths';
import { organizes, useTask } from './scope';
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
  const { t } = useTranslation(['campaigns', 'licence']);
  const { task } = useTask();
  const { corpusReleased, questionsReleased } = task.timeline;
  const mustAccept = useMustAcceptLicence();
  const notes = [
    task.hasCorpus && !corpusReleased && t('downloads.embargo.corpus'),
    task.hasCorpus && mustAccept && t('licence:first'),
    !questionsReleased && t('downloads.embargo.questions'),
  ].filter((note) => note !== false);
  return (
    <Section title={t('downloads.title')}>
      <Stack gap="xs">
        {task.hasCorpus && (corpusReleased || organizes(task)) && !mustAccept && (
          <>
            <DownloadButton route="corpus/file">{t('downloads.corpus')}</DownloadButton>
            <CorpusChecksum />
          </>
        )}
        {(questionsReleased || organizes(task)) && (
          <>
            <DownloadButton route="released-questions/file?format=tsv">{t('downloads.questionsTsv')}</DownloadButton>
            <DownloadButton route="released-questions/file">{t('downloads.questions')}</DownloadButton>
            <ImagesButton />
          </>
        )}
        {task.externalCorpus !== null && <WhereToGet name={task.externalCorpus} />}
        {notes.map((note) => (
          <Hint key={note}>{note}</Hint>
        ))}
      </Stack>
    </Section>
  );
}

export function CorpusAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation(['campaigns', 'licence']);
  const { path } = useTask();
  if (useMustAcceptLicence()) {
    return (
      <ButtonLink to={taskPath(path.campaign, path.task)} variant={variant}>
        {t('licence:read')}
      </ButtonLink>
    );
  }
  return (
    <DownloadButton route="corpus/file" variant={variant}>
      {t('downloads.getCorpus')}
    </DownloadButton>
  );
}
