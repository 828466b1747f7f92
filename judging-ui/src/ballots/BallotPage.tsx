import { Anchor, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconCircleCheck, IconHourglass, IconLock } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import { api, type Schemas, unwrap } from '../api/client';
import { taskPath } from '../campaigns/paths';
import { TaskContext, useCampaign, useTask } from '../campaigns/scope';
import { isShutOut } from '../judging/desks';
import { Dialog } from '../shared/Dialog';
import { EmptyState } from '../shared/EmptyState';
import { Markdown } from '../shared/Markdown';
import { NotFoundPage } from '../shared/NotFoundPage';
import { QueryBoundary } from '../shared/QueryBoundary';
import { useUrlFilters } from '../shared/useUrlFilters';
import { BallotBench, BALLOTS } from './BallotBench';

const ICONS = { done: IconCircleCheck, held: IconHourglass, ended: IconLock, excluded: IconLock, removed: IconLock };
// The screen must never change under a judge who is reading.
const STILL = { gcTime: 0, staleTime: Infinity, refetchOnWindowFocus: false, refetchOnReconnect: false };

export function BallotPage(): ReactElement {
  const { task: id } = useParams();
  const task = useCampaign().tasks.find((one) => one.id === id);
  if (task?.judging !== 'ballots' || !task.roles.includes('judge')) return <NotFoundPage />;
  return (
    <TaskContext key={task.id} value={task}>
      <Desk />
    </TaskContext>
  );
}

function Desk(): ReactElement {
  const { t } = useTranslation(['ballots', 'campaigns']);
  const { campaign, task, path } = useTask();
  const url = useUrlFilters<'ballot'>();
  const reviewed = url.get('ballot');
  const [turn, setTurn] = useState({ number: 0, skip: [] as string[] });
  const [panel, setPanel] = useState<'guidelines' | 'mine' | null>(null);
  const ballotArea = useRef<HTMLDivElement>(null);
  function openPanel(wanted: 'guidelines' | 'mine'): void {
    // A dialog gives the focus back to where it was, and on its button Enter would open it again in place of saving.
    ballotArea.current?.focus({ preventScroll: true });
    setPanel(wanted);
  }
  const visit = useQuery({
    ...STILL,
    queryKey: ['ballot', path, reviewed, turn],
    queryFn: async (): Promise<Schemas['NextBallot']> =>
      reviewed
        ? {
            state: 'work',
            ballot: await unwrap(api.GET(`${BALLOTS}/{ballot}`, { params: { path: { ...path, ballot: reviewed } } })),
          }
        : unwrap(api.POST(`${BALLOTS}/next`, { params: { path }, body: { skip: turn.skip } })),
  });
  const { data: progress } = useQuery({
    gcTime: 0,
    placeholderData: (former) => former,
    queryKey: ['ballots-left', path, turn],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/judging', { params: { path } })),
  });
  const goOn = (skip = turn.skip): void => {
    setTurn({ number: turn.number + 1, skip });
    if (reviewed) url.set({ ballot: '' });
  };
  const taskPage = taskPath(campaign.id, task.id);

  const idle = (state: keyof typeof ICONS): ReactElement => (
    <div role="status">
      <EmptyState
        icon={ICONS[state]}
        title={t(`states.${state === 'done' && turn.skip.length > 0 ? 'skipped' : state}`)}
        action={
          <Group gap="xs">
            <Button variant="default" onClick={() => goOn([])}>
              {t('lookAgain')}
            </Button>
            {state !== 'removed' && (
              <Button component={Link} to={taskPage}>
                {t('back')}
              </Button>
            )}
          </Group>
        }
      />
    </div>
  );

  return (
    <Stack gap="xs">
      <Group justify="space-between" gap="xs">
        <Title order={1} fz="lg">
          <Anchor component={Link} to={taskPage} inherit>
            {task.title}
          </Anchor>
        </Title>
        <Group gap="xs">
          {progress && (
            <Text size="sm" role="status">
              {t('progress', { done: String(progress.labelled), left: String(progress.remaining) })}
            </Text>
          )}
          {task.guidelines.trim() && (
            <Button variant="default" size="xs" onClick={() => openPanel('guidelines')}>
              {t('campaigns:guidelines')}
            </Button>
          )}
          <Button variant="default" size="xs" onClick={() => openPanel('mine')}>
            {t('mine')}
          </Button>
        </Group>
      </Group>
      <div ref={ballotArea} tabIndex={-1} style={{ outline: 'none' }}>
        {!reviewed && isShutOut(visit.error) ? (
          idle('removed')
        ) : (
          <QueryBoundary query={visit}>
            {({ state, ballot }) =>
              ballot ? (
                <BallotBench
                  key={ballot.id}
                  sheet={ballot}
                  closed={progress?.closed ?? false}
                  onSaved={() => goOn()}
                  onSkip={() => goOn(reviewed ? turn.skip : [...turn.skip, ballot.question.id])}
                />
              ) : (
                idle(state === 'work' || state === 'practice' ? 'held' : state)
              )
            }
          </QueryBoundary>
        )}
      </div>
      <Dialog
        opened={panel === 'guidelines'}
        size="xl"
        title={t('campaigns:guidelines')}
        onClose={() => setPanel(null)}
      >
        <Markdown lang={campaign.language}>{task.guidelines}</Markdown>
      </Dialog>
      <Dialog opened={panel === 'mine'} size="lg" title={t('mine')} onClose={() => setPanel(null)}>
        <MyVotes onChoose={() => setPanel(null)} />
      </Dialog>
    </Stack>
  );
}

function MyVotes({ onChoose }: { onChoose: () => void }): ReactElement {
  const { t } = useTranslation('ballots');
  const { path } = useTask();
  const query = useQuery({
    gcTime: 0,
    queryKey: ['my-ballots', path],
    queryFn: () => unwrap(api.GET(BALLOTS, { params: { path } })),
  });
  return (
    <QueryBoundary query={query}>
      {(ballots) => (
        <Stack gap={6}>
          <Text size="sm" c="dimmed">
            {t(ballots.length === 0 ? 'noVote' : 'mineHelp')}
          </Text>
          {ballots.map(({ id, question, text }, index) => (
            <Anchor key={id} component={Link} to={`?ballot=${id}`} size="sm" lineClamp={1} onClick={onChoose}>
              {ballots.length - index}. {question} · {text}
            </Anchor>
          ))}
        </Stack>
      )}
    </QueryBoundary>
  );
}
