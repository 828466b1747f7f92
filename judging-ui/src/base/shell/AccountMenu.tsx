import { Button, Menu, Text } from '@mantine/core';
import { BracesIcon, CircleUserIcon, ListChecksIcon, LogOutIcon, UserCogIcon, UsersIcon } from 'lucide-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { api, unwrap } from '../api/client';
import { forgetKeptInEveryTab } from '../api/kept';
import { canComeBack, type User } from '../api/session';
import { countUnsaved, someAreFragile, stopWarning } from '../../judging/saving/queues';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { DiscardQuestion } from '../shared/DiscardQuestion';
import { notifyError } from '../shared/notify';
import { type Loss, pageWork } from '../shared/unsaved';

export function AccountMenu({ user }: { user: User }): ReactElement {
  const { t } = useTranslation(['shell', 'judging']);
  const [confirming, setConfirming] = useState(false);
  const [unsaved, setUnsaved] = useState(0);
  const [loss, setLoss] = useState<Loss | null>(null);
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE('/api/session')),
    onSuccess() {
      forgetKeptInEveryTab();
      stopWarning();
      pageWork.abandon();
      // A full load, which leaves nothing of this person in memory.
      window.location.assign('/sign-in');
    },
    onError: notifyError,
  });

  function askOrSignOut(): void {
    setLoss(null);
    setUnsaved(countUnsaved());
    if (canComeBack(user) && countUnsaved() === 0) signOut.mutate();
    else setConfirming(true);
  }

  function leave(): void {
    const held = pageWork.worstLoss();
    if (held) setLoss(held);
    else askOrSignOut();
  }

  return (
    <>
      <Menu position="bottom-end" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="subtle" color="gray" px="xs" aria-label={t('accountMenu', { name: user.name })}>
            <CircleUserIcon size={20} aria-hidden />
            <Text span inherit truncate maw={220} ml={6} lh="md" visibleFrom="xs">
              {user.name}
            </Text>
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to="/account" leftSection={<UserCogIcon size={16} aria-hidden />}>
            {t('account')}
          </Menu.Item>
          {user.isAdmin && (
            <>
              <Menu.Item component={Link} to="/accounts" leftSection={<UsersIcon size={16} aria-hidden />}>
                {t('accounts')}
              </Menu.Item>
              <Menu.Item component={Link} to="/jobs" leftSection={<ListChecksIcon size={16} aria-hidden />}>
                {t('jobs')}
              </Menu.Item>
            </>
          )}
          <Menu.Item component="a" href="/api/docs" leftSection={<BracesIcon size={16} aria-hidden />}>
            {t('apiDocs')}
          </Menu.Item>
          <Menu.Item leftSection={<LogOutIcon size={16} aria-hidden />} onClick={leave}>
            {t('signOut')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {loss && <DiscardQuestion loss={loss} onStay={() => setLoss(null)} onDiscard={askOrSignOut} />}
      <ConfirmDialog
        opened={confirming}
        title={unsaved > 0 ? t('judging:save.failed', { count: unsaved }) : t('noPassword.signOutTitle')}
        confirmLabel={t('signOut')}
        danger
        loading={signOut.isPending}
        onConfirm={() => signOut.mutate()}
        onClose={() => setConfirming(false)}
      >
        {unsaved > 0 && <p>{t(someAreFragile() ? 'judging:save.signOutLoses' : 'judging:save.signOut')}</p>}
        {!canComeBack(user) && t('noPassword.signOut')}
      </ConfirmDialog>
    </>
  );
}
