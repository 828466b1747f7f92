import { Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { FormDialog, RowButton, useAction } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { ReasonField } from '../campaigns/schedule/ReasonField';
import { type Run, RUNS } from './queries';

const ROUTE = `${RUNS}/{run}/disqualification` as const;

/** Disqualifies a run, or reinstates it. */
export function StandingButton({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const params = { path: { ...useTask().path, run: run.id } };
  const [opened, setOpened] = useState(false);
  const [reason, setReason] = useState('');
  const action = run.standing === 'disqualified' ? 'reinstate' : 'disqualify';
  const close = (): void => setOpened(false);
  const change = useAction(
    () => unwrap(action === 'reinstate' ? api.DELETE(ROUTE, { params }) : api.PUT(ROUTE, { params, body: { reason } })),
    close,
  );
  const title = t(`${action}.named`, { name: run.name });
  const color = action === 'disqualify' ? 'red' : undefined;
  return (
    <>
      <RowButton color={color} name={title} onClick={() => setOpened(true)}>
        {t(`${action}.button`)}
      </RowButton>
      <FormDialog
        opened={opened}
        title={title}
        action={change}
        label={t(`${action}.button`)}
        button={{ color }}
        onSubmit={() => change.mutate()}
        onClose={close}
      >
        <Text>{t(`${action}.help`)}</Text>
        {action === 'disqualify' && <ReasonField value={reason} onChange={setReason} />}
      </FormDialog>
    </>
  );
}
