import { Badge, Button, Group, Paper, Progress, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ActionError, DateTime, Hint, useAction } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { useWords } from '../../kinds/queries';
import { RunLink } from '../../results/RunLink';
import { useRuns } from '../queries';
import { type Request, type SystemRun, SYSTEMS, useStart } from './queries';

const COLORS: Record<SystemRun['state'], string> = {
  running: 'blue',
  done: 'teal',
  stopped: 'gray',
  capped: 'yellow',
  incomplete: 'yellow',
  failed: 'red',
};

function requestOf(run: SystemRun): Request {
  const { system, settings, endpoint, model, name } = run;
  const caps = { maxCalls: run.maxCalls ?? undefined, maxTokens: run.maxTokens ?? undefined };
  return { system, settings, endpoint, model, name, embeddingModel: run.embeddingModel ?? undefined, ...caps };
}

export function LatestRun({ run }: { run: SystemRun }): ReactElement {
  const { t } = useTranslation('systems');
  const say = useWords();
  const { path } = useTask();
  const { id, state, system, model, endpoint, done, total, outcome } = run;
  const live = (useRuns().data ?? []).filter(({ status }) => status === 'accepted');
  const again = useStart();
  const stop = useAction(() =>
    unwrap(api.POST(`${SYSTEMS}/{systemRun}/stop`, { params: { path: { ...path, systemRun: id } } })),
  );
  const progress = total > 0 ? t('progress', { done, total }) : t('waiting');
  return (
    <Paper withBorder p="sm">
      <Stack gap="xs">
        <Group justify="space-between">
          <Group gap="xs">
            <Badge color={COLORS[state]}>{t(`states.${state}`)}</Badge>
            <Text fw={600}>{t('latest', { system, model, endpoint })}</Text>
            <Hint>
              <DateTime value={run.startedAt} />
            </Hint>
          </Group>
          {state === 'running' && (
            <Button variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
              {t('stop')}
            </Button>
          )}
          {state !== 'running' && state !== 'done' && (
            <Button variant="default" loading={again.isPending} onClick={() => again.mutate(requestOf(run))}>
              {t('again')}
            </Button>
          )}
        </Group>
        {state === 'running' && <Progress aria-label={progress} value={total > 0 ? (100 * done) / total : 0} />}
        <Text size="sm" role="status">
          {outcome ? say(outcome) : progress}
        </Text>
        <Hint>
          {state !== 'running' && state !== 'done' && total > 0 && `${progress} `}
          {say(run.spending)}
        </Hint>
        {run.runs
          .filter((made) => live.some((one) => one.id === made.id))
          .map((made) => (
            <Text key={made.id} size="sm">
              <RunLink task={path.task} run={made.id}>
                {t('open', { name: made.name })}
              </RunLink>
            </Text>
          ))}
        <ActionError action={stop} />
        <ActionError action={again} />
      </Stack>
    </Paper>
  );
}
