import { Badge, Button, NativeSelect, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { DataTable, Dialog, Form, refreshPage, useUnsaved } from '../../base/ui';
import { campaignKey, type Role, useCampaign } from '../scope';
import { IssuedLinks } from './IssuedLinks';
import { ListFile, ListProblems } from './ListFile';
import { Person, Roles } from './cells';
import { ROLES } from './queries';
import { TeamField } from './TeamField';

export function InviteList({ people }: { people: Schemas['People'] }): ReactElement {
  const { t, i18n } = useTranslation(['people', 'shared']);
  const params = { path: { campaign: useCampaign().id } };
  const [opened, setOpened] = useState(false);
  const form = useForm({ initialValues: { list: '', role: 'participant' as Role, team: '' } });
  const draft = form.values;
  const [settled] = useDebouncedValue(draft, 300);
  const body = { ...settled, team: settled.team.trim() || undefined };
  const preview = useQuery({
    queryKey: [...campaignKey(params.path.campaign), 'invitation-list', body, i18n.language],
    queryFn: () => unwrap(api.POST('/api/campaigns/{campaign}/invitations/list/preview', { params, body })),
    enabled: body.list.trim() !== '',
    placeholderData: keepPreviousData,
  });
  // The preview has shown who is left out.
  const confirm = preview.data?.people.some(({ leftOut }) => leftOut);
  const invite = useMutation({
    mutationFn: () =>
      unwrap(api.POST('/api/campaigns/{campaign}/invitations/list', { params, body: { ...body, confirm } })),
    onError: () => preview.refetch(),
    async onSuccess() {
      form.setValues({ list: '' });
      await refreshPage();
    },
  });
  useUnsaved(draft.list.trim() !== '');
  const shown = draft.list.trim() ? preview.data : undefined;
  const ready =
    shown &&
    draft === settled &&
    !preview.isPlaceholderData &&
    shown.people.some(({ leftOut }) => !leftOut) &&
    !shown.problems.some(({ severity }) => severity === 'error');

  function open(): void {
    invite.reset();
    setOpened(true);
  }

  return (
    <>
      <Button variant="default" onClick={open}>
        {t('list.title')}
      </Button>
      {/* The typed list stays when the dialog closes. It waits for the links, which come only once. */}
      <Dialog
        opened={opened}
        size="xl"
        title={t('list.title')}
        unsaved={false}
        onClose={() => setOpened(invite.isPending)}
      >
        {invite.data ? (
          <Stack>
            <Text role="status">{t('list.done', { count: invite.data.length })}</Text>
            <IssuedLinks links={invite.data} open={people.invitations} />
          </Stack>
        ) : (
          <Form
            action={{ ...invite, error: invite.error ?? preview.error }}
            label={t('list.submit')}
            button={{ fullWidth: true, disabled: !ready }}
            onSubmit={() => invite.mutate()}
          >
            <Textarea
              data-autofocus
              label={t('list.label')}
              description={t('list.help')}
              rows={6}
              spellCheck={false}
              {...form.getInputProps('list')}
            />
            <ListFile onRead={(list) => form.setValues({ list })} />
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <NativeSelect
                label={t('role')}
                description={t('list.defaults')}
                data={ROLES.map((value) => ({ value, label: t(`shared:roles.${value}`) }))}
                {...form.getInputProps('role')}
              />
              {draft.role === 'participant' && <TeamField {...form.getInputProps('team')} />}
            </SimpleGrid>
            {shown && <Preview {...shown} />}
            {!people.canMail && <Text size="sm">{t('list.noMail')}</Text>}
          </Form>
        )}
      </Dialog>
    </>
  );
}

function Preview({ people, problems }: Schemas['InvitationListPreview']): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  return (
    <>
      <ListProblems problems={problems} />
      <DataTable
        label={t('list.preview')}
        rows={people}
        columns={[
          { header: t('list.line'), cell: ({ line }) => line },
          { header: t('name'), cell: ({ name, email }) => <Person name={name} address={email} /> },
          {
            header: t('role'),
            cell: ({ role, specialist, leftOut }) => (
              <>
                <Roles roles={[role]} specialist={specialist} />
                {leftOut && <Badge color="gray">{t('list.leftOut')}</Badge>}
              </>
            ),
          },
          {
            header: t('team'),
            cell: ({ team, newTeam, leftOut }) => (
              <>
                <div>{team}</div>
                {newTeam && !leftOut && <Badge color="yellow">{t('registration.newTeam')}</Badge>}
              </>
            ),
          },
        ]}
      />
    </>
  );
}
