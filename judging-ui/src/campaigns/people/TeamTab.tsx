import { Grid, Stack, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { useUser } from '../../base/api/session';
import { campaignKey, useCampaign } from '../scope';
import { Section } from '../Section';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { InvitationsCard } from './InvitationsCard';
import { InviteCard } from './InviteCard';
import { PersonCell } from './PersonCell';
import { useLeave, useRefresh, whileMailing } from './queries';
import { RowAction } from './RowAction';
import { ActionsCell, RowTable } from './RowTable';

const TEAM = '/api/campaigns/{campaign}/team';

export function TeamTab(): ReactElement {
  const { t } = useTranslation('people');
  const campaign = useCampaign().id;
  const params = { path: { campaign } };
  const me = useUser()?.id;
  const refresh = useRefresh();
  const leave = useLeave();
  const query = useQuery({
    queryKey: [...campaignKey(campaign), 'team'],
    queryFn: () => unwrap(api.GET(TEAM, { params })),
    refetchInterval: ({ state }) => whileMailing(state.data),
  });
  const remove = (member: string): Promise<unknown> =>
    unwrap(api.DELETE(`${TEAM}/members/{member}`, { params: { path: { campaign, member } } }));
  return (
    <QueryBoundary query={query}>
      {(team) => (
        <Grid gap="lg">
          <Grid.Col span={{ base: 12, md: 8 }}>
            <Stack gap="lg">
              <Section title={team.name}>
                <Text size="sm" c="dimmed">
                  {t('ownTeam.help')}
                </Text>
                <RowTable label={t('members')} columns={[t('name')]}>
                  {team.members.map(({ id, name, login }) => (
                    <Table.Tr key={id}>
                      <PersonCell name={name} address={login} />
                      <ActionsCell>
                        {id === me ? (
                          <RowAction
                            danger
                            label={t('ownTeam.leave')}
                            title={t('ownTeam.leave')}
                            act={() => remove(id).then(leave)}
                          >
                            {t('ownTeam.leaveHelp')}
                          </RowAction>
                        ) : (
                          <RowAction
                            danger
                            label={t('member.remove')}
                            title={t('member.removeNamed', { name })}
                            act={() => remove(id).then(refresh)}
                          >
                            {t('ownTeam.removeHelp')}
                          </RowAction>
                        )}
                      </ActionsCell>
                    </Table.Tr>
                  ))}
                </RowTable>
              </Section>
              <InvitationsCard
                {...team}
                resend={(invitation) =>
                  unwrap(
                    api.POST(`${TEAM}/invitations/{invitation}/resend`, { params: { path: { campaign, invitation } } }),
                  )
                }
                revoke={(invitation) =>
                  unwrap(api.DELETE(`${TEAM}/invitations/{invitation}`, { params: { path: { campaign, invitation } } }))
                }
              />
            </Stack>
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 4 }}>
            <InviteCard
              {...team}
              teammate
              send={({ name, email, confirm }) =>
                unwrap(api.POST(`${TEAM}/invitations`, { params, body: { name, email, confirm } }))
              }
            />
          </Grid.Col>
        </Grid>
      )}
    </QueryBoundary>
  );
}
