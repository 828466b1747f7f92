import { Alert, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { useLanguage } from '../../base/i18n/language';
import { DataTable, Hint, PageLink, QueryBoundary, Section, UPDATING_REFETCH_MS, useGet } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { JUDGING } from '../supervision/queries';
import { useFigures } from '../supervision/wording';
import { WaitingQuestions } from './WaitingQuestions';

type Outlook = Schemas['SampleOutlook'];
type Step = Schemas['SampleStep'];

export function PrecisionCard(): ReactElement {
  const { t } = useTranslation('sampling');
  const { path } = useTask();
  const query = useGet(
    `${JUDGING}/precision`,
    { path, query: { wait: 'false' } },
    { refetchInterval: ({ state }) => (state.data?.sample?.updating ? UPDATING_REFETCH_MS : 15_000) },
  );
  const settings = (
    <PageLink to={`${taskPath(path.campaign, path.task)}/settings/sample`}>{t('card.settings')}</PageLink>
  );
  return (
    <Section title={t('card.title')} aside={settings}>
      <QueryBoundary query={query}>{({ sample }) => sample && <Precision outlook={sample} />}</QueryBoundary>
    </Section>
  );
}

function Precision({ outlook }: { outlook: Outlook }): ReactElement {
  const { t } = useTranslation('sampling');
  const { questions, total, settledBeyond, model, measures, waiting } = outlook;
  if (measures.length === 0 && waiting.length === 0) return <Text c="dimmed">{t('card.nothing')}</Text>;
  return (
    <>
      <Text>
        <b>{t('card.size', { count: questions, total })}</b>{' '}
        {settledBeyond > 0 && t('card.beyond', { count: settledBeyond })}
      </Text>
      {model && (model.leftOut || model.labelled < total) && (
        <Alert color="yellow" role="note">
          {t('card.unlabelled', { name: model.name, count: total - model.labelled })}{' '}
          {t(model.leftOut ? 'card.leftOut' : 'card.gainsLess')}
        </Alert>
      )}
      {measures.length > 0 ? <Steps outlook={outlook} /> : <Hint>{t('card.noMeasure')}</Hint>}
      {waiting.length > 0 && <WaitingQuestions waiting={waiting} />}
    </>
  );
}

function Steps({ outlook: { questions, total, measures, steps } }: { outlook: Outlook }): ReactElement {
  const { t } = useTranslation('sampling');
  const language = useLanguage();
  const { count, hours } = useFigures();
  const format = new Intl.NumberFormat(language, { minimumFractionDigits: 3, maximumFractionDigits: 3 });
  const nameOf = (step: Step): string => {
    if (step.questions === questions) return t('card.now');
    return t(step.questions === total ? 'card.all' : 'card.more', { count: step.questions - questions });
  };
  const marginOf = (margin: number | null | undefined): string => {
    if (typeof margin !== 'number') return t('card.tooFew');
    return margin === 0 ? t('card.exact') : `± ${format.format(margin)}`;
  };
  return (
    <>
      <DataTable
        label={t('card.title')}
        rows={steps}
        columns={[
          { header: t('card.judged'), isRowHeader: true, cell: nameOf },
          ...measures.map(({ title }, at) => ({
            header: title[language],
            ta: 'right' as const,
            cell: ({ margins }: Step) => marginOf(margins[at]),
          })),
          { header: t('card.labels'), ta: 'right', cell: ({ labels }) => count(labels) },
          { header: t('card.hours'), ta: 'right', cell: (step) => hours(step.hours) },
        ]}
      />
      <Hint maw="95ch">
        {t('card.help')} {measures.some(({ atWorst }) => atWorst) && t('card.atWorst')}
      </Hint>
    </>
  );
}
