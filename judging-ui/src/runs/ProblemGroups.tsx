import { Accordion, Badge, Code, Group, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { DataTable, type TableColumn } from '../base/ui';
import { en } from './locales/en';

type Report = Pick<Schemas['RunCheck'], 'kinds' | 'problems'>;

const hasTitle = (code: string): code is keyof typeof en.kinds => Object.hasOwn(en.kinds, code);

/** The first kind is open: it is the commonest error, when there is one. */
export function ProblemGroups({ kinds, problems }: Report): ReactElement {
  const { t } = useTranslation('runs');
  const asCode = (text: string | null | undefined): ReactNode => text && <Code>{text}</Code>;
  const columns: TableColumn<Report['problems'][number]>[] = [
    { header: t('problems.line'), w: 70, fw: 600, cell: ({ line }) => line ?? '—' },
    { header: t('problems.text'), w: '45%', style: { overflowWrap: 'anywhere' }, cell: ({ text }) => asCode(text) },
    { header: t('problems.column'), w: 110, cell: ({ column }) => asCode(column) },
    { header: t('problems.problem'), cell: ({ message }) => message },
  ];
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
              <DataTable paged label={title} rows={listed} columns={columns} />
            </Accordion.Panel>
          </Accordion.Item>
        );
      })}
    </Accordion>
  );
}
