import { Stack, Switch } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ErrorAlert, useAction } from '../base/ui';
import { type Task, useCampaign } from '../campaigns/scope';

/** Shown once the results are final, and for as long as one of them is on. */
export function LaterRunsSwitches({ task, final }: { task: string; final: boolean }): ReactElement | null {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const params = { path: { campaign: campaign.id, task } };
  const change = useAction((body: Partial<Task['laterRuns']>) =>
    unwrap(api.PUT('/api/campaigns/{campaign}/tasks/{task}/later-runs', { params, body })),
  );
  const stored = campaign.tasks.find(({ id }) => id === task)?.laterRuns;
  const state = stored && change.isPending ? { ...stored, ...change.variables } : stored;
  if (!state || campaign.archived || !(final || state.open || state.judged)) return null;
  return (
    <Stack gap="xs">
      {(['open', 'judged'] as const).map((name) => (
        <Switch
          key={name}
          label={t(`later.${name}`)}
          description={t(`later.${name}Help`)}
          checked={state[name]}
          disabled={!final && !state[name]}
          onChange={(event) => change.mutate({ [name]: event.currentTarget.checked })}
        />
      ))}
      <ErrorAlert error={change.error} />
    </Stack>
  );
}
