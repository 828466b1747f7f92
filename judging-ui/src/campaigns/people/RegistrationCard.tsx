import { Button, Switch, Table, Text, Textarea } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, useCampaign } from '../scope';
import { Section } from '../Section';
import { ConsentDialog, needsConsent } from '../../base/shared/ConsentDialog';
import { CopyField } from '../../base/shared/CopyField';
import { notifyError } from '../../base/shared/notify';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { PersonCell } from './PersonCell';
import { useRefresh } from './queries';
import { RowAction } from './RowAction';
import { ActionsCell, RowTable } from './RowTable';

const ADJUDICATION = '/api/campaigns/{campaign}/registration';

export function RegistrationCard(): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id } };
  const workSource = useQuery({
    queryKey: [...campaignKey(params.path.campaign), 'registration'],
    queryFn: () => unwrap(api.GET(ADJUDICATION, { params })),
    refetchInterval: 30_000,
  });
  const toggle = useMutation({
    mutationFn: (open: boolean) => unwrap(api.PUT(ADJUDICATION, { params, body: { open } })),
    onSuccess: useRefresh(),
    onError: notifyError,
  });
  return (
    <Section title={t('registration.title')}>
      <QueryBoundary query={workSource}>
        {({ open, link, requests }) => (
          <>
            <Switch
              label={t('registration.open')}
              description={t('registration.openHelp')}
              checked={toggle.isPending ? toggle.variables : open}
              onChange={({ target }) => toggle.mutate(target.checked)}
            />
            {open && <CopyField label={t('registration.link')} value={link} />}
            {open && requests.length === 0 && <Text c="dimmed">{t('registration.none')}</Text>}
            {requests.length > 0 && (
              <RowTable label={t('registration.requests')} columns={[t('name'), t('team')]}>
                {requests.map((request) => (
                  <RequestRow key={request.id} {...request} />
                ))}
              </RowTable>
            )}
          </>
        )}
      </QueryBoundary>
    </Section>
  );
}

function RequestRow({
  id,
  name,
  login,
  team,
  teamExists,
}: Schemas['RegistrationDesk']['requests'][number]): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id, request: id } };
  const refresh = useRefresh();
  const [reason, setReason] = useState('');
  const approve = useMutation({
    mutationFn: (confirm: boolean) =>
      unwrap(api.POST(`${ADJUDICATION}/requests/{request}/approve`, { params, body: { confirm } })),
    onSuccess: refresh,
    onError: (error) => needsConsent(error) || notifyError(error),
  });
  const decline = (): Promise<void> =>
    unwrap(api.POST(`${ADJUDICATION}/requests/{request}/decline`, { params, body: { reason } })).then(refresh);
  return (
    <Table.Tr>
      <PersonCell name={name} address={login} />
      <Table.Td>
        {team}
        <Text inherit c={teamExists ? 'var(--mantine-color-error)' : 'dimmed'} fw={teamExists ? 600 : undefined}>
          {t(teamExists ? 'registration.existingTeam' : 'registration.newTeam')}
        </Text>
      </Table.Td>
      <ActionsCell>
        <Button
          size="compact-sm"
          aria-label={t('registration.approveNamed', { name })}
          loading={approve.isPending}
          onClick={() => approve.mutate(false)}
        >
          {t('registration.approve')}
        </Button>
        <ConsentDialog error={approve.error} onConfirm={() => approve.mutate(true)} onClose={approve.reset} />
        <RowAction
          danger
          label={t('registration.decline')}
          title={t('registration.declineNamed', { name })}
          act={decline}
        >
          <Textarea
            label={t('registration.reason')}
            description={t('registration.reasonHelp')}
            maxLength={1000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        </RowAction>
      </ActionsCell>
    </Table.Tr>
  );
}
