import { Anchor, Container, Group, Text } from '@mantine/core';
import { type MouseEvent, type ReactElement, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { useSession } from '../api/session';
import { UnsentLabels } from '../../judging/saving/UnsentLabels';
import { LeaveGuard } from '../shared/LeaveGuard';
import { QueryBoundary } from '../shared/QueryBoundary';
import { AccountMenu } from './AccountMenu';
import { ColorSchemeSwitch, LanguageSwitch } from './Switches';

export function AppLayout(): ReactElement {
  const { t } = useTranslation('shell');
  const session = useSession();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);

  // When the link that was followed has left with its page, the keyboard starts again at the new content.
  useEffect(() => {
    if (shownPath.current !== pathname && document.activeElement === document.body) {
      main.current?.focus({ preventScroll: true });
    }
    shownPath.current = pathname;
  }, [pathname]);

  // Following the anchor would overwrite the token of a one-time link.
  function skip(event: MouseEvent): void {
    event.preventDefault();
    main.current?.focus();
  }

  return (
    <>
      <header className="site-header">
        <Anchor href="#content" className="skip-link" onClick={skip}>
          {t('skip')}
        </Anchor>
        <Container size="xl">
          <Group h={54} justify="space-between" wrap="nowrap">
            <Anchor component={Link} to="/" underline="never" c="var(--mantine-color-text)">
              <Group gap="xs" wrap="nowrap">
                <img src="/favicon.svg" alt="" width={28} height={28} />
                <Text span fz="xl" fw={700} ff="heading">
                  Palmares
                </Text>
              </Group>
            </Anchor>
            <Group gap={4} wrap="nowrap">
              <LanguageSwitch />
              <ColorSchemeSwitch />
              {session.data?.user && <AccountMenu user={session.data.user} />}
            </Group>
          </Group>
        </Container>
      </header>
      <main id="content" ref={main} tabIndex={-1}>
        <Container size="xl" py="lg">
          <UnsentLabels />
          <QueryBoundary query={session}>{() => <Outlet />}</QueryBoundary>
        </Container>
      </main>
      <LeaveGuard />
      <ScrollRestoration />
    </>
  );
}
