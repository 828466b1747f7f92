import { Code, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useOtherKind, useWords } from './queries';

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

export function QuestionColumns(): ReactElement | null {
  const { t } = useTranslation('kinds');
  const kind = useOtherKind();
  const say = useWords();
  if (!kind) return null;
  const columns: [string, string][] = [
    ...(['id', 'text', 'answers'] as const).map((name): [string, string] => [name, t(`columns.${name}`)]),
    ...kind.questionColumns.map(({ name, meaning, released }): [string, string] => [
      name,
      released ? t('columns.released', { meaning: say(meaning) }) : say(meaning),
    ]),
  ];
  return <ColumnTable label={t('columns.title')} columns={columns} />;
}
