import { Button, Group, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ConfirmButton,
  DataTable,
  Hint,
  QueryBoundary,
  ScrollingTable,
  Section,
  UnlessArchived,
  useGet,
} from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { useTitles } from '../../kinds/scales';
import { TaskLabel } from '../../kinds/TaskLabel';
import { PickDialog } from './PickDialog';
import { EXAMPLES } from './queries';

type PracticeSet = Schemas['PracticeSet'];

export function PracticeCard(): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = formOf(task);
  const [dialog, setDialog] = useState<'write' | 'pick' | null>(null);
  const query = useGet(EXAMPLES, { path });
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
    <Section title={t('card.title')} aside={<UnlessArchived>{buttons}</UnlessArchived>}>
      <Hint>{t('card.help')}</Hint>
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
  const remove = (example: string): Promise<unknown> =>
    unwrap(api.DELETE(`${EXAMPLES}/{example}`, { params: { path: { ...path, example } } }));
  return (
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
              <ConfirmButton
                danger
                label={t('card.remove')}
                title={t('card.removeTitle')}
                button={{
                  variant: 'subtle',
                  size: 'compact-sm',
                  'aria-label': t('card.removeNumber', { n: index + 1 }),
                }}
                act={() => remove(id)}
              >
                {t('card.removeText')}
              </ConfirmButton>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </ScrollingTable>
  );
}

function Results({ set: { examples, results } }: { set: PracticeSet }): ReactElement {
  const { t } = useTranslation('practice');
  const { ofLabel } = useTitles();
  const rows = results.map(({ name, answers }) => {
    const missed = examples.flatMap((example, index) => {
      const given = answers.find((answer) => answer.example === example.id)?.label ?? example.label;
      return given === example.label ? [] : `${index + 1} (${ofLabel(given)})`;
    });
    return { name, missed, right: answers.length - missed.length, total: answers.length };
  });
  return (
    <DataTable
      label={t('card.results')}
      rows={rows}
      columns={[
        { header: t('card.judge'), cell: ({ name }) => name },
        { header: t('card.right'), cell: ({ right, total }) => t('card.score', { right, total }) },
        { header: t('card.missed'), cell: ({ missed }) => missed.join(', ') || '—' },
      ]}
    />
  );
}
