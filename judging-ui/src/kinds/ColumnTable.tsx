import { Code, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../campaigns/scope';
import { hasTypes, useKind, useWords } from './queries';

/** The columns of a file, with what each holds. */
export function ColumnTable({
  label,
  columns,
}: {
  label: string;
  columns: [name: string, meaning: string][];
}): ReactElement {
  return (
    <Table aria-label={label} verticalSpacing={4} horizontalSpacing={4} withRowBorders={false}>
      <Table.Tbody>
        {columns.map(([name, meaning]) => (
          <Table.Tr key={name} style={{ verticalAlign: 'baseline' }}>
            <Table.Th scope="row" w={90}>
              <Code>{name}</Code>
            </Table.Th>
            <Table.Td>{meaning}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function QuestionColumns(): ReactElement {
  const { t } = useTranslation('kinds');
  const { task } = useTask();
  const kind = useKind();
  const say = useWords();
  const names = [
    'id' as const,
    ...(hasTypes(task) ? (['type'] as const) : []),
    ...(['text', 'answers'] as const),
    ...(kind?.countedTypes.length ? (['expected_count'] as const) : []),
  ];
  const types = task.questionTypes.join(', ');
  const columns: [string, string][] = [
    ...names.map((name): [string, string] => [name, t(`columns.${name}`, { types })]),
    ...(kind?.questionColumns ?? []).map(({ name, meaning, released }): [string, string] => [
      name,
      released ? t('columns.released', { meaning: say(meaning) }) : say(meaning),
    ]),
  ];
  return <ColumnTable label={t('columns.title')} columns={columns} />;
}
