import { Anchor, Button, getDefaultZIndex, Modal, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { setSession, SIGNED_OUT } from '../base/api/query-client';
import type { User } from '../base/api/session';
import { pageWork } from '../base/shared/unsaved';
import { SignInForm } from './SignInForm';

function signOut(): void {
  pageWork.abandon();
  setSession(SIGNED_OUT);
}

/** Hides a page that holds unsaved work, until its owner signs in again, here or in another tab. */
export function SignInAgain({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  return (
    <Modal.Root
      opened
      centered
      zIndex={getDefaultZIndex('max')}
      closeOnEscape={false}
      closeOnClickOutside={false}
      onClose={signOut}
    >
      <Modal.Overlay bg="var(--mantine-color-body)" />
      <Modal.Content>
        <Stack p="lg">
          <Modal.Title fw={700} fz="lg">
            {t('again.title')}
          </Modal.Title>
          <Text>{t('again.help')}</Text>
          {user.hasPassword && <SignInForm login={user.login} />}
          <Anchor href="/sign-in" target="_blank" size="sm">
            {t(user.hasPassword ? 'again.otherTab' : 'again.newTab')}
          </Anchor>
          <Button variant="subtle" color="red" onClick={signOut}>
            {t('again.discard')}
          </Button>
        </Stack>
      </Modal.Content>
    </Modal.Root>
  );
}
