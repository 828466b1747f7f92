import { Badge, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { DataTable, DateTime, notifyError, QueryBoundary, RowButton, Section, useGet } from '../base/ui';

/** The first that matches counts: each browser also claims to be those after it. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = { Android: /Android/, iOS: /iPhone|iPad/, Windows: /Windows/, macOS: /Mac OS/, Linux: /Linux/ };

function nameOf(agent: string): string {
  const names = [BROWSERS, SYSTEMS].flatMap(
    (known) => Object.entries(known).find(([, sign]) => sign.test(agent))?.[0] ?? [],
  );
  return names.join(', ') || agent.slice(0, 40);
}

export function LoginsCard(): ReactElement {
  const { t } = useTranslation('accounts');
  const logins = useGet('/api/account/logins', {});
  const end = useMutation({
    mutationFn: (login: string | null) =>
      unwrap(
        login
          ? api.DELETE('/api/account/logins/{login}', { params: { path: { login } } })
          : api.DELETE('/api/account/logins'),
      ),
    onError: notifyError,
    onSettled: () => logins.refetch(),
  });
  const endOthers = logins.data?.some(({ current }) => !current) && (
    <Button variant="default" size="compact-sm" onClick={() => end.mutate(null)}>
      {t('logins.endOthers')}
    </Button>
  );
  const actions = ({ id, current, browser, address }: NonNullable<typeof logins.data>[number]): ReactElement =>
    current ? (
      <Badge>{t('logins.current')}</Badge>
    ) : (
      <RowButton name={t('logins.endNamed', { browser: nameOf(browser), address })} onClick={() => end.mutate(id)}>
        {t('logins.end')}
      </RowButton>
    );

  return (
    <Section title={t('logins.title')} aside={endOthers}>
      <QueryBoundary query={logins}>
        {(list) => (
          <DataTable
            label={t('logins.title')}
            rows={list}
            actions={actions}
            columns={[
              { header: t('logins.browser'), cell: ({ browser }) => nameOf(browser) || t('logins.unknown') },
              { header: t('logins.address'), cell: ({ address }) => address },
              { header: t('logins.since'), cell: ({ startedAt }) => <DateTime value={startedAt} /> },
            ]}
          />
        )}
      </QueryBoundary>
    </Section>
  );
}
