import { Alert, Stack, Text } from '@mantine/core';
import { LockIcon, TrophyIcon } from 'lucide-react';
import { lazy, type ReactElement, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { Details, EmptyState, Fact, Facts, Hint, Loading, Updating } from '../base/ui';
import { useWords } from '../kinds/queries';
import { BoardTable } from './BoardTable';
import { GraderNote } from './GraderNote';
import type { Board, OwnRun } from './queries';
import { useColumnTitle } from './score-columns';

const HistoryChart = lazy(() => import('./HistoryChart'));

interface Props {
  board: Board;
  /** The reader's team, with its runs, newest first. */
  own?: { team: string; runs: OwnRun[] };
}

/** The leaders' lines, and the reader's own if it is not among them. */
function historyOf({ board: { history, rules, columns }, own }: Props): Board['history'] {
  if (!own || history.some(({ team }) => team === own.team)) return history;
  const sign = columns[0]?.lowerIsBetter ? -1 : 1;
  const points: Board['history'][number]['points'] = [];
  for (const {
    receivedAt: at,
    values: [value = null],
  } of own.runs.toReversed()) {
    const last = points.at(-1);
    if (value !== null && (!last || rules.show !== 'best' || sign * value > sign * last.value))
      points.push({ at, value });
  }
  return points.length > 0 ? [...history, { team: own.team, points }] : history;
}

export function BoardView({ board, own }: Props): ReactElement {
  const { t } = useTranslation(['leaderboard', 'results']);
  const say = useWords();
  const titleOf = useColumnTitle(board.columns);
  const { rules, rows, columns } = board;
  const [lead] = columns;
  if (!board.open && rows.length === 0) {
    return <EmptyState icon={LockIcon} title={t('closed.title')} description={t(`closed.${rules.opens}`)} />;
  }
  if (!lead || rows.length === 0) {
    return (
      <Stack>
        <GraderNote grader={board.grader} />
        {board.updating ? <Updating /> : <EmptyState icon={TrophyIcon} title={t('empty')} />}
      </Stack>
    );
  }

  const teams = historyOf({ board, own });
  const baselines = rows.flatMap(({ baseline, run, values: [value = null] }) =>
    baseline && value !== null ? { name: run, value } : [],
  );
  const measures = new Map(columns.map((column) => [column.measure, column]));
  const scope = [
    t(`shows.${rules.show}`),
    lead.questions > 0 && t('questions', { count: lead.questions }),
    board.hasPrivateQuestions && t('private'),
  ];
  return (
    <Stack>
      {!board.open && (
        <Alert role="note" color="gray">
          {t('closed.preview')} {t(`closed.${rules.opens}`)}
        </Alert>
      )}
      <GraderNote grader={board.grader} />
      {board.updating && <Updating />}
      <Hint>{scope.filter(Boolean).join(' ')}</Hint>
      <BoardTable board={board} ownTeam={own?.team} />
      {teams.some(({ points }) => points.length > 1) && (
        <div>
          <Text fw={700}>{t('history.title')}</Text>
          <Suspense fallback={<Loading />}>
            <HistoryChart measure={titleOf(lead)} teams={teams} baselines={baselines} />
          </Suspense>
        </div>
      )}
      <Details summary={t('results:definitions')} mb="xs">
        <Facts>
          {[...measures.values()].map(({ measure, title, definition }) => (
            <Fact key={measure} name={say(title)}>
              {say(definition)}
            </Fact>
          ))}
        </Facts>
      </Details>
    </Stack>
  );
}
