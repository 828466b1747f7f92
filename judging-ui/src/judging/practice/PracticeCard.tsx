import { Button, Group, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { ConfirmButton, DataTable, Hint, QueryBoundary, Section, UnlessArchived, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { useTitles } from '../../kinds/scales';
import { scaleOf, TaskLabel } from '../../kinds/TaskLabel';
import { EXAMPLES } from './ExampleDialog';
import { PickDialog } from './PickDialog';

type PracticeSet = Schemas['PracticeSet'];

export function PracticeCard(): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = formOf(task);
  const [dialog, setDialog] = useState<'write' | 'pick' | null>(null);
  const query = useGet(EXAMPLES, { path });
  const questions = query.data?.questions ?? [];
  const button = (opens: 'write' | 'pick'): ReactElement => (
    <Button variant="default" onClick={() => setDialog(opens)}>
      {t(`card.${opens}`)}
    </Button>
  );
  const buttons = (
    <Group gap="xs">
      {form.WriteExample && button('write')}
      {questions.length > 0 && button('pick')}
    </Group>
  );
  return (
    <Section title={t('card.title')} aside={<UnlessArchived>{buttons}</UnlessArchived>}>
      <Hint>{t('card.help')}</Hint>
      <QueryBoundary query={query}>
        {(set) => (
          <>
            <Examples set={set} />
            <Results set={set} />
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
  const rows = set.examples.map((example, index) => ({ ...example, n: index + 1 }));
  type Row = (typeof rows)[number];

  const itemOf = ({ n, content }: Row): ReactElement => (
    <>
      {n}. {content.question}
      <Text fw={600} inherit>
        {form.summaryOf(content)}
      </Text>
    </>
  );
  const lessonOf = ({ label, content, explanation, active }: Row): ReactElement => (
    <>
      <TaskLabel label={label} scale={scaleOf(content, task)} /> {explanation}
      {!active && <Hint c="red">{t('card.inactive')}</Hint>}
    </>
  );
  const removeButton = ({ id, n }: Row): ReactElement => (
    <ConfirmButton
      danger
      label={t('card.remove')}
      title={t('card.removeTitle')}
      button={{ variant: 'subtle', size: 'compact-sm', 'aria-label': t('card.removeNumber', { n }) }}
      act={() => unwrap(api.DELETE(`${EXAMPLES}/{example}`, { params: { path: { ...path, example: id } } }))}
    >
      {t('card.removeText')}
    </ConfirmButton>
  );
  const columns = [
    { header: t('form.item'), cell: itemOf },
    { header: t('form.label'), cell: lessonOf },
  ];
  return (
    <DataTable label={t('card.examples')} rows={rows} keyOf={({ id }) => id} columns={columns} actions={removeButton} />
  );
}

function Results({ set: { examples, results } }: { set: PracticeSet }): ReactElement {
  const { t } = useTranslation('practice');
  const { task } = useTask();
  const { ofLabel } = useTitles();
  const rows = results.map(({ name, answers }) => {
    const missed = examples.flatMap((example, index) => {
      const given = answers.find((answer) => answer.example === example.id)?.label ?? example.label;
      return given === example.label ? [] : `${index + 1} (${ofLabel(given, scaleOf(example.content, task))})`;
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
