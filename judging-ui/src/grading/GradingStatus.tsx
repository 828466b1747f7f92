import { Alert, Button, Group, Progress, Stack, Text } from '@mantine/core';
import { SquareIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ErrorAlert, Hint, UnlessArchived, useAction } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { useWords } from '../kinds/queries';
import { GRADING, type Grading, isOn, type Purpose } from './queries';

export function GradingStatus({ grading, purpose }: { grading: Grading; purpose: Purpose }): ReactElement {
  const { t } = useTranslation('grading');
  const say = useWords();
  const { path } = useTask();
  const stop = useAction(() => unwrap(api.POST(`${GRADING}/stop`, { params: { path }, body: { purpose } })));
  const { state, model, items, labelled, unusable, cut, failed, failure, calls, maxCalls, maxTokens } = grading;
  const tokens = grading.inputTokens + grading.outputTokens;
  const done = Math.min(items, labelled + unusable + cut + failed);
  const isPool = purpose === 'pool';
  const counts = [
    isPool ? t('labelledOf', { labelled, items }) : t('labelled', { labelled }),
    unusable > 0 && t('unusable', { unusable }),
    cut > 0 && t('cut', { cut }),
    failed > 0 && t('failed', { failed }),
  ];
  const spent = [
    maxCalls === null ? t('calls', { calls }) : t('callsOf', { calls, maxCalls }),
    maxTokens === null ? t('tokens', { tokens }) : t('tokensOf', { tokens, maxTokens }),
    t('prompt', { prompt: grading.prompt }),
  ];
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Text role="status" fw={700}>
          {t(`${purpose}.${state}`, { model })}
        </Text>
        {(isOn(grading, purpose) || (!isPool && state === 'failed')) && (
          <UnlessArchived>
            <Button
              variant="default"
              leftSection={<SquareIcon size={16} />}
              loading={stop.isPending}
              onClick={() => stop.mutate()}
            >
              {t('stop')}
            </Button>
          </UnlessArchived>
        )}
      </Group>
      {isPool && state === 'running' && <Progress aria-label={t('progress')} value={(100 * done) / items} />}
      <Text>{counts.filter(Boolean).join(' ')}</Text>
      <Hint>{spent.join(' ')}</Hint>
      {failure && (
        <Alert role="note" color={state === 'failed' ? 'red' : 'yellow'}>
          {say(failure)}
        </Alert>
      )}
      <ErrorAlert error={stop.error} />
    </Stack>
  );
}
