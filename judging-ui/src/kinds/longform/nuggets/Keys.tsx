import { Kbd, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Details } from '../../../base/ui';

const KEYS = ['start', 'add', 'step', 'importance', 'move', 'merge', 'delete', 'leave', 'save', 'next'] as const;

export function Keys(): ReactElement {
  const { t } = useTranslation('nuggets');
  return (
    <Details summary={t('keys.title')}>
      <Table aria-label={t('keys.title')} verticalSpacing={2}>
        <Table.Tbody>
          {KEYS.map((name) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" w={130}>
                <Kbd>{t(`keys.${name}.key`)}</Kbd>
              </Table.Th>
              <Table.Td>{t(`keys.${name}.does`)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Details>
  );
}
