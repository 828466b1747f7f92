import { Badge, Group, NativeSelect, Switch } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DIFFICULTY_MEASURES } from '../../../../src/evaluation/analysis/difficulty';
import { Hint } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { useLanguage } from '../../base/i18n/language';
import { QuestionImage } from '../../questions/QuestionImage';
import { ScoreValue } from '../ScoreValue';
import { AnalysisBoundary } from './AnalysisBoundary';
import { type FigureColumn, FigureTable } from './FigureTable';
import type { PartProps } from './part';
import { useDiagnostics } from './queries';

type Question = Schemas['Diagnostics']['questions'][number];

/** A range is sorted by what is certain, so that an unjudged question is neither the hardest nor the easiest. */
const ORDERS = {
  hardest: (a: Question, b: Question): number => b.lowest - a.lowest,
  easiest: (a: Question, b: Question): number => a.difficulty - b.difficulty,
  suspect: (a: Question, b: Question): number => (a.discrimination ?? 2) - (b.discrimination ?? 2),
};
type Order = keyof typeof ORDERS;

const rangeOf = (one: Question): ReactElement => <ScoreValue score={{ value: one.lowest, upper: one.difficulty }} />;

export function QuestionsPart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation(['analysis', 'questions']);
  const language = useLanguage();
  const [order, setOrder] = useState<Order>('hardest');
  const [unansweredOnly, setUnansweredOnly] = useState(false);
  const { difficulty, discrimination } = DIFFICULTY_MEASURES;
  const columns: FigureColumn<Question>[] = [
    { header: t('questions:id'), cell: ({ question }) => question },
    {
      header: t('questions:question'),
      cell: ({ question, text, unanswered }) => (
        <>
          {text} {unanswered && <Badge color="red">{t('questions.unanswered')}</Badge>}
          <QuestionImage small task={task.id} question={question} />
        </>
      ),
    },
    { header: difficulty.title[language], numeric: true, cell: rangeOf },
    { header: discrimination.title[language], numeric: true, cell: (one) => one.discrimination },
  ];
  return (
    <AnalysisBoundary query={useDiagnostics(task)}>
      {({ questions }) => {
        const own = questions.filter(({ unit }) => unit === column.unit).sort(ORDERS[order]);
        const unanswered = own.filter((one) => one.unanswered);
        return (
          <>
            <Group>
              <NativeSelect
                aria-label={t('questions.order')}
                data={(Object.keys(ORDERS) as Order[]).map((value) => ({ value, label: t(`questions.${value}`) }))}
                value={order}
                onChange={(event) => setOrder(event.currentTarget.value as Order)}
              />
              <Switch
                label={t('questions.only', { number: String(unanswered.length) })}
                checked={unansweredOnly}
                onChange={(event) => setUnansweredOnly(event.currentTarget.checked)}
              />
            </Group>
            {[difficulty, discrimination].map(({ title, definition }) => (
              <Hint maw="100ch" key={title.en}>
                <b>{title[language]}.</b> {definition[language]}
              </Hint>
            ))}
            <FigureTable label={t('parts.questions')} columns={columns} rows={unansweredOnly ? unanswered : own} />
          </>
        );
      }}
    </AnalysisBoundary>
  );
}
