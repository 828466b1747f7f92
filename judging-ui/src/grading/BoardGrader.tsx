import { Alert, Divider, Stack, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, QueryBoundary, UnlessArchived } from '../base/ui';
import { useModelChoice } from '../campaigns/endpoints/ModelChoice';
import { GradingStatus } from './GradingStatus';
import { isOn, useGradings } from './queries';
import { StartForm } from './StartForm';

/** Starts, follows and stops the model that a leaderboard's settings name. */
export function BoardGrader({ model }: { model: string }): ReactElement {
  const { t } = useTranslation('grading');
  const query = useGradings('board');
  const [place, choose] = useState(0);
  const offered = useModelChoice().offered.filter((one) => one.model === model);
  const choice = { offered, chosen: offered[place] ?? offered[0], choose };
  return (
    <Stack>
      <Divider />
      <Title order={3}>{t('board.title')}</Title>
      <QueryBoundary query={query}>
        {({ board }) => (
          <>
            {board && <GradingStatus grading={board} purpose="board" />}
            {!board && (
              <Alert role="note" color="yellow">
                {t('board.notStarted', { model })}
              </Alert>
            )}
            {!isOn(board, 'board') && (
              <UnlessArchived>
                <Hint maw="95ch">{choice.chosen ? t('board.help') : t('board.notOffered', { model })}</Hint>
                {choice.chosen && <StartForm purpose="board" choice={choice} last={board} />}
              </UnlessArchived>
            )}
          </>
        )}
      </QueryBoundary>
    </Stack>
  );
}
