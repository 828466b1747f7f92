import { Badge, Button, Table } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { Section } from '../campaigns/Section';
import { ActionsCell, RowTable } from '../campaigns/people/RowTable';
import { DateTime } from '../base/shared/DateTime';
import { notifyError } from '../base/shared/notify';
import { QueryBoundary } from '../base/shared/QueryBoundary';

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
  const logins = useQuery({ queryKey: ['logins'], queryFn: () => unwrap(api.GET('/api/account/logins')) });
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
  return (
    <Section title={t('logins.title')} aside={endOthers}>
      <QueryBoundary query={logins}>
        {(list) => (
          <RowTable label={t('logins.title')} columns={[t('logins.browser'), t('logins.address'), t('logins.since')]}>
            {list.map(({ id, current, browser, address, startedAt }) => (
              <Table.Tr key={id}>
                <Table.Td>{nameOf(browser) || t('logins.unknown')}</Table.Td>
                <Table.Td>{address}</Table.Td>
                <Table.Td>
                  <DateTime value={startedAt} />
                </Table.Td>
                <ActionsCell>
                  {current ? (
                    <Badge>{t('logins.current')}</Badge>
                  ) : (
                    <Button
                      variant="subtle"
                      size="compact-sm"
                      aria-label={t('logins.endNamed', { browser: nameOf(browser), address })}
                      onClick={() => end.mutate(id)}
                    >
                      {t('logins.end')}
                    </Button>
                  )}
                </ActionsCell>
              </Table.Tr>
            ))}
          </RowTable>
        )}
      </QueryBoundary>
    </Section>
  );
}
