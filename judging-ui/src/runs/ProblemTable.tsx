import { Badge, Code, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../api/client';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { usePages } from '../campaigns/usePages';

type Problem = Schemas['Problem'];

const isWarning = ({ severity }: Problem): number => Number(severity === 'warning');

/** Errors come first: they are what refuses a file. */
export function ProblemTable({ problems }: { problems: Problem[] }): ReactElement {
  const { t } = useTranslation('runs');
  const { shown, pager } = usePages(problems.toSorted((a, b) => isWarning(a) - isWarning(b)));
  return (
    <>
      <ScrollingTable label={t('problems.title')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={130}>{t('problems.severity')}</Table.Th>
            <Table.Th w={70}>{t('problems.line')}</Table.Th>
            <Table.Th w={110}>{t('problems.column')}</Table.Th>
            <Table.Th>{t('problems.problem')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map(({ severity, line, column, message }, index) => (
            <Table.Tr key={index}>
              <Table.Td>
                <Badge color={severity === 'error' ? 'red' : 'yellow'} miw="max-content">
                  {t(`problems.${severity}`)}
                </Badge>
              </Table.Td>
              <Table.Td fw={600}>{line}</Table.Td>
              <Table.Td>{column && <Code>{column}</Code>}</Table.Td>
              <Table.Td>{message}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {pager}
    </>
  );
}
