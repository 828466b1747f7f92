import { Alert, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { DataTable, FieldValue, Hint, type TableColumn } from '../../base/ui';
import { useQuestionFieldNames } from '../../questions/field-names';

type Report = Schemas['QuestionFileReport'];
type Row = Schemas['QuestionFieldChange'] & { id: string };

const SHOWN_ADDITIONS = 5;

/** What a question file does to the stored questions. Everything that it changes or removes is listed. */
export function QuestionChanges({ report: { added, changed, removed } }: { report: Report }): ReactElement {
  const { t } = useTranslation('setup');
  const losing = [...changed, ...removed].filter(({ lostAnswers }) => lostAnswers.length > 0);
  // A lost answer changes scores, so those questions come first.
  const changes = changed
    .toSorted((a, b) => Math.sign(b.lostAnswers.length) - Math.sign(a.lostAnswers.length))
    .flatMap(({ id, fields }) => fields.map((field) => ({ id, ...field })));
  const removals = removed.flatMap(({ id, text, lostAnswers }) => [
    { id, path: ['text'], before: text, after: null },
    ...(lostAnswers.length > 0 ? [{ id, path: ['answers'], before: lostAnswers, after: null }] : []),
  ]);

  return (
    <>
      {losing.length > 0 && <Alert color="yellow">{t('questions.losing', { count: losing.length })}</Alert>}
      <div>
        <Text fw={600}>{t('questions.added', { count: added.length })}</Text>
        {added.slice(0, SHOWN_ADDITIONS).map(({ id, text }) => (
          <Text key={id} size="sm" lineClamp={2}>
            {id} · {text}
          </Text>
        ))}
        {added.length > SHOWN_ADDITIONS && (
          <Hint>{t('questions.more', { count: added.length - SHOWN_ADDITIONS })}</Hint>
        )}
      </div>
      <ChangeTable title={t('questions.changed', { count: changed.length })} rows={changes} />
      <ChangeTable title={t('questions.removed', { count: removed.length })} rows={removals} />
    </>
  );
}

function ChangeTable({ title, rows }: { title: string; rows: Row[] }): ReactElement {
  const { t } = useTranslation('setup');
  const nameField = useQuestionFieldNames();
  const valueColumn = (side: 'before' | 'after', header: string): TableColumn<Row> => ({
    header,
    w: '36%',
    cell: (row) => <FieldValue value={row[side]} show={nameField(row.path).show} />,
  });
  return (
    <div>
      <Text fw={600}>{title}</Text>
      <DataTable
        paged
        label={title}
        rows={rows}
        columns={[
          { header: t('fields.id'), cell: ({ id }) => id },
          { header: t('questions.field'), cell: ({ path }) => nameField(path).label },
          valueColumn('before', t('questions.now')),
          valueColumn('after', t('questions.inFile')),
        ]}
      />
    </div>
  );
}
