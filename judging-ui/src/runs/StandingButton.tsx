import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { useTask } from '../campaigns/scope';
import { useRefresh } from '../campaigns/schedule/queries';
import { ReasonField } from '../campaigns/schedule/ReasonField';
import { Dialog } from '../base/shared/Dialog';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import type { Run } from './queries';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/runs/{run}/disqualification';

/** Disqualifies a run, or reinstates it. */
export function StandingButton({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const params = { path: { ...useTask().path, run: run.id } };
  const refresh = useRefresh();
  const [opened, setOpened] = useState(false);
  const [reason, setReason] = useState('');
  const action = run.standing === 'disqualified' ? 'reinstate' : 'disqualify';
  const change = useMutation({
    mutationFn: () =>
      unwrap(action === 'reinstate' ? api.DELETE(ROUTE, { params }) : api.PUT(ROUTE, { params, body: { reason } })),
    async onSuccess() {
      await refresh();
      setOpened(false);
    },
  });
  const title = t(`${action}.named`, { name: run.name });
  const color = action === 'disqualify' ? 'red' : undefined;
  return (
    <>
      <Button variant="subtle" color={color} size="compact-sm" aria-label={title} onClick={() => setOpened(true)}>
        {t(`${action}.button`)}
      </Button>
      <Dialog opened={opened} title={title} onClose={() => setOpened(false)}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            change.mutate();
          }}
        >
          <Stack>
            <Text>{t(`${action}.help`)}</Text>
            {action === 'disqualify' && <ReasonField value={reason} onChange={setReason} />}
            <ErrorAlert error={change.error} />
            <Group justify="flex-end">
              <Button type="submit" color={color} loading={change.isPending}>
                {t(`${action}.button`)}
              </Button>
            </Group>
          </Stack>
        </form>
      </Dialog>
    </>
  );
}
