import { Badge, Group, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { sum } from '../../../../src/evaluation/collections';
import { Hint, RowButton, ScrollingTable, Section } from '../../base/ui';
import { hasVerdicts, type Task, useTask } from '../../campaigns/scope';
import { scalesIn, useTitles } from '../../kinds/scales';
import { type JudgeAction, JudgeDialog } from './dialogs';
import type { Judge } from './queries';
import { useFigures, useJudgeName } from './wording';

const MARKS = { specialist: 'blue', imported: 'gray', removed: 'gray', excluded: 'red' } as const;

const labelsIn = (task: Task): string[] => [
  ...new Set(scalesIn(task).flatMap(({ categories }) => categories.map(({ value }) => value))),
];

export function JudgesCard({ judges }: { judges: Judge[] }): ReactElement {
  const { t } = useTranslation('supervision');
  const { ofLabel } = useTitles();
  const { task } = useTask();
  const nameOf = useJudgeName(judges);
  const [asked, setAsked] = useState<{ action: JudgeAction; judge: Judge } | null>(null);
  const columns = [
    t(hasVerdicts(task) ? 'judges.labels' : 'ballots.votes'),
    t('judges.pace'),
    ...labelsIn(task).map((label) => ofLabel(label)),
    t('judges.held'),
  ];
  return (
    <Section title={t('judges.title')}>
      <ScrollingTable label={t('judges.title')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('judges.judge')}</Table.Th>
            {columns.map((column) => (
              <Table.Th key={column} ta="right">
                {column}
              </Table.Th>
            ))}
            <Table.Th ta="right">{t('judges.actions')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {judges.map((judge) => (
            <JudgeRow
              key={judge.id}
              judge={judge}
              name={nameOf(judge.id)}
              onAsk={(action) => setAsked({ action, judge })}
            />
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {task.roles.includes('judge') && <Hint>{t('judges.blind')}</Hint>}
      {asked && <JudgeDialog {...asked} name={nameOf(asked.judge.id)} onClose={() => setAsked(null)} />}
    </Section>
  );
}

interface RowProps {
  judge: Judge;
  name: string;
  onAsk: (action: JudgeAction) => void;
}

function JudgeRow({ judge, name, onAsk }: RowProps): ReactElement {
  const { t } = useTranslation('supervision');
  const { count, seconds, share } = useFigures();
  const mixed = sum(Object.values(judge.mix), (labels) => labels);
  const mix = labelsIn(useTask().task).map((label) => share(mixed === 0 ? null : (judge.mix[label] ?? 0) / mixed));
  const marks = (Object.keys(MARKS) as (keyof typeof MARKS)[]).filter((mark) => judge[mark]);
  const actions: JudgeAction[] = [
    ...(judge.held > 0 ? (['release'] as const) : []),
    judge.excluded === null ? 'exclude' : 'readmit',
  ];
  return (
    <Table.Tr>
      <Table.Th scope="row">
        <Group gap={6}>
          {judge.imported ? judge.name : name}
          {marks.map((mark) => (
            <Badge key={mark} variant="light" color={MARKS[mark]} miw="max-content">
              {t(`judges.${mark}`)}
            </Badge>
          ))}
        </Group>
        {judge.excluded !== null && (
          <Text size="xs" c="dimmed" maw="40ch">
            {judge.excluded}
          </Text>
        )}
      </Table.Th>
      {[count(judge.labels), seconds(judge.secondsPerItem), ...mix, count(judge.held)].map((figure, column) => (
        <Table.Td key={column} ta="right" style={{ whiteSpace: 'nowrap' }}>
          {figure}
        </Table.Td>
      ))}
      <Table.Td>
        <Group gap={0} wrap="nowrap" w="max-content" ml="auto">
          {actions.map((action) => (
            <RowButton key={action} name={t(`${action}.title`, { name })} onClick={() => onAsk(action)}>
              {t(`${action}.button`)}
            </RowButton>
          ))}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
