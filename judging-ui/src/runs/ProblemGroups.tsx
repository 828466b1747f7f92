import { Accordion, Badge, Code, Group, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { usePages } from '../campaigns/usePages';
import { en } from './locales/en';

type Report = Pick<Schemas['RunCheck'], 'kinds' | 'problems'>;

const hasTitle = (code: string): code is keyof typeof en.kinds => Object.hasOwn(en.kinds, code);

/** The first kind is open: it is the commonest error, when there is one. */
export function ProblemGroups({ kinds, problems }: Report): ReactElement {
  const { t } = useTranslation('runs');
  return (
    <Accordion multiple variant="contained" order={3} defaultValue={kinds.slice(0, 1).map(({ code }) => code)}>
      {kinds.map(({ code, severity, count }) => {
        const title = hasTitle(code) ? t(`kinds.${code}`) : t('problems.other', { code });
        const listed = problems.filter((problem) => problem.code === code);
        return (
          <Accordion.Item key={code} value={code}>
            <Accordion.Control>
              <Group component="span" gap="xs">
                <Badge component="span" color={severity === 'error' ? 'red' : 'yellow'}>
                  {t(`history.${severity}s`, { count })}
                </Badge>
                <Text span size="sm" fw={600}>
                  {title}
                </Text>
              </Group>
            </Accordion.Control>
            <Accordion.Panel>
              {listed.length < count && (
                <Text size="sm" mb="xs">
                  {t('problems.capped', { listed: listed.length, total: count })}
                </Text>
              )}
              <Occurrences title={title} problems={listed} />
            </Accordion.Panel>
          </Accordion.Item>
        );
      })}
    </Accordion>
  );
}

function Occurrences({ title, problems }: { title: string; problems: Report['problems'] }): ReactElement {
  const { t } = useTranslation('runs');
  const { shown, pager } = usePages(problems);
  return (
    <>
      <ScrollingTable label={title}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={70}>{t('problems.line')}</Table.Th>
            <Table.Th w="45%">{t('problems.text')}</Table.Th>
            <Table.Th w={110}>{t('problems.column')}</Table.Th>
            <Table.Th>{t('problems.problem')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map(({ line, text, column, message }, index) => (
            <Table.Tr key={index}>
              <Table.Td fw={600}>{line ?? '—'}</Table.Td>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>{text && <Code>{text}</Code>}</Table.Td>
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
