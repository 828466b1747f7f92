import { Alert, Badge, List, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { LENIENT_CREDIT } from '../../../src/evaluation/items';
import type { Schemas } from '../api/client';
import { Section } from '../campaigns/Section';
import { useLabelList } from '../campaigns/wording';
import { EditQuestionLink } from '../questions/EditQuestionLink';
import { columnsOf, isRange, scoreIn } from './columns';
import { RankingTable } from './RankingTable';
import { useResultsView } from './view';

interface Props {
  task: Schemas['TaskResults'];
  publication: Schemas['Publication'] | null;
}

export function TaskRanking({ task, publication }: Props): ReactElement {
  const { t } = useTranslation('results');
  const labelList = useLabelList();
  const { breakdown, lenient } = useResultsView();
  const columns = columnsOf(task, breakdown);
  const [first, ...rest] = columns;
  const scores = task.runs.flatMap((run) => columns.flatMap((column) => scoreIn(run, column, lenient) ?? []));
  const notes = [
    columns.some(({ unit }) => unit === 'answer') &&
      t('notes.answers', { labels: labelList(lenient ? LENIENT_CREDIT : task.credit) }),
    columns.some(({ unit }) => unit === 'passage') && t('notes.passages'),
    scores.some(isRange) && t('notes.range'),
    scores.some(({ provisional }) => provisional) && t('notes.provisional'),
    scores.some(({ value }) => value === null) && t('notes.notAvailable'),
    task.alwaysYes !== null && columns.some(({ subset }) => subset === 'yesno') && t('notes.alwaysYes'),
  ].filter((note) => note !== false);
  const source = task.live || !publication ? t('live') : t('publication', { number: publication.number });

  return (
    <Section title={task.title} aside={<Badge color={task.live ? 'yellow' : 'teal'}>{source}</Badge>}>
      {first ? (
        <>
          <RankingTable task={task} columns={[first, ...rest]} lenient={lenient} />
          <Stack gap={4} maw="100ch">
            {notes.map((note) => (
              <Text key={note} size="sm" c="dimmed">
                {note}
              </Text>
            ))}
          </Stack>
        </>
      ) : (
        <Text c="dimmed">{t(task.runs.length === 0 ? 'noRun' : 'noMeasure')}</Text>
      )}
      {task.notices.length > 0 && (
        <Alert color="yellow" role="note" title={t('notices')}>
          <List size="sm">
            {task.notices.map(({ code, question, message }) => (
              <List.Item key={`${code} ${question}`}>
                {message} <EditQuestionLink task={task.id} question={question} />
              </List.Item>
            ))}
          </List>
        </Alert>
      )}
    </Section>
  );
}
