import { Button, Group, Table, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskKey, useTask } from '../../campaigns/scope';
import { ScrollingTable } from '../../campaigns/ScrollingTable';
import { Section } from '../../campaigns/Section';
import { formOf } from '../../kinds/forms';
import { useTitles } from '../../kinds/scales';
import { TaskLabel } from '../../kinds/TaskLabel';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { PickDialog } from './PickDialog';
import { EXAMPLES, useRefresh } from './queries';

type PracticeSet = Schemas['PracticeSet'];

export function PracticeCard(): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = formOf(task);
  const [dialog, setDialog] = useState<'write' | 'pick' | null>(null);
  const query = useQuery({
    queryKey: [...taskKey(path), 'examples'],
    queryFn: () => unwrap(api.GET(EXAMPLES, { params: { path } })),
  });
  const questions = query.data?.questions ?? [];
  const buttons = (
    <Group gap="xs">
      {form.WriteExample && (
        <Button variant="default" onClick={() => setDialog('write')}>
          {t('card.write')}
        </Button>
      )}
      {questions.length > 0 && (
        <Button variant="default" onClick={() => setDialog('pick')}>
          {t('card.pick')}
        </Button>
      )}
    </Group>
  );
  return (
    <Section title={t('card.title')} aside={buttons}>
      <Text size="sm" c="dimmed">
        {t('card.help')}
      </Text>
      <QueryBoundary query={query}>
        {(set) => (
          <>
            {set.examples.length > 0 && <Examples set={set} />}
            {set.results.length > 0 && <Results set={set} />}
          </>
        )}
      </QueryBoundary>
      {dialog === 'write' && form.WriteExample && <form.WriteExample onClose={() => setDialog(null)} />}
      {dialog === 'pick' && <PickDialog questions={questions} onClose={() => setDialog(null)} />}
    </Section>
  );
}

function Examples({ set }: { set: PracticeSet }): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = formOf(task);
  const refresh = useRefresh();
  const [removing, setRemoving] = useState<string | null>(null);
  const remove = useMutation({
    mutationFn: (example: string) =>
      unwrap(api.DELETE(`${EXAMPLES}/{example}`, { params: { path: { ...path, example } } })),
    onSuccess: () => refresh().then(() => setRemoving(null)),
  });
  return (
    <>
      <ScrollingTable label={t('card.examples')}>
        <Table.Tbody>
          {set.examples.map(({ id, content, label, explanation, active }, index) => (
            <Table.Tr key={id}>
              <Table.Td>
                {index + 1}. {content.question}
                <Text fw={600} inherit>
                  {form.summaryOf(content)}
                </Text>
              </Table.Td>
              <Table.Td>
                <TaskLabel label={label} /> {explanation}
                {!active && (
                  <Text c="red" inherit>
                    {t('card.inactive')}
                  </Text>
                )}
              </Table.Td>
              <Table.Td ta="right">
                <Button
                  variant="subtle"
                  size="compact-sm"
                  aria-label={t('card.removeNumber', { n: index + 1 })}
                  onClick={() => setRemoving(id)}
                >
                  {t('card.remove')}
                </Button>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      <ConfirmDialog
        danger
        opened={removing !== null}
        title={t('card.removeTitle')}
        confirmLabel={t('card.remove')}
        loading={remove.isPending}
        error={remove.error}
        onConfirm={() => removing && remove.mutate(removing)}
        onClose={() => setRemoving(null)}
      >
        {t('card.removeText')}
      </ConfirmDialog>
    </>
  );
}

function Results({ set: { examples, results } }: { set: PracticeSet }): ReactElement {
  const { t } = useTranslation('practice');
  const { ofLabel } = useTitles();
  return (
    <ScrollingTable label={t('card.results')}>
      <Table.Thead>
        <Table.Tr>
          {(['judge', 'right', 'missed'] as const).map((column) => (
            <Table.Th key={column}>{t(`card.${column}`)}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {results.map(({ id, name, answers }) => {
          const missed = examples.flatMap((example, index) => {
            const given = answers.find((answer) => answer.example === example.id)?.label ?? example.label;
            return given === example.label ? [] : `${index + 1} (${ofLabel(given)})`;
          });
          return (
            <Table.Tr key={id}>
              <Table.Td>{name}</Table.Td>
              <Table.Td>{t('card.score', { right: answers.length - missed.length, total: answers.length })}</Table.Td>
              <Table.Td>{missed.join(', ') || '—'}</Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </ScrollingTable>
  );
}
