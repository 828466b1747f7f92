import { Stack } from '@mantine/core';
import { TrophyIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, CopyField, QueryBoundary, Section } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { organizes, useTask } from '../campaigns/scope';
import type { ActionProps } from '../campaigns/slots';
import { BoardView } from './BoardView';
import { OwnRunsCard } from './OwnRunsCard';
import { publicBoardPath, useBoard, useOwnRuns } from './queries';

export function LeaderboardTab(): ReactElement {
  const { t } = useTranslation('leaderboard');
  const { campaign, task } = useTask();
  const query = useBoard();
  const own = useOwnRuns().data;
  const isPublic = task.rules.leaderboard?.audience === 'public' && !task.rehearsal;
  const team = own && campaign.team !== null ? { team: campaign.team, runs: own.runs } : undefined;
  return (
    <QueryBoundary query={query}>
      {(board) => (
        <Stack gap="lg">
          <Section title={t('title')}>
            <BoardView board={board} own={team} />
            {isPublic && organizes(task) && (
              <CopyField label={t('address')} value={location.origin + publicBoardPath(campaign.id, task.id)} />
            )}
          </Section>
          {own && board.open && <OwnRunsCard own={own} />}
        </Stack>
      )}
    </QueryBoundary>
  );
}

export function LeaderboardAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('leaderboard');
  const { path } = useTask();
  return (
    <ButtonLink to={`${taskPath(path.campaign, path.task)}/leaderboard`} variant={variant} icon={TrophyIcon}>
      {t('open')}
    </ButtonLink>
  );
}
