import { Anchor, Badge, Group, NativeSelect, Stack, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { groupBy } from '../../../src/evaluation/collections';
import { SCORE_UNITS } from '../../../src/evaluation/model';
import { isRange } from '../../../src/evaluation/ranking';
import { hasTypes } from '../../../src/evaluation/result-layout';
import { Hint, PageLink, QueryBoundary, ScrollingTable, Section, useGet, usePages, useUrlFilters } from '../base/ui';
import type { Schemas } from '../base/api/client';
import { useCampaign } from '../campaigns/scope';
import { useLanguage } from '../base/i18n/language';
import { resultPartsOf } from '../kinds/forms';
import { QuestionImage } from '../questions/QuestionImage';
import { useRunParams } from './analysis/queries';
import { RunLink } from './RunLink';
import { type Bounds, type Column, isOf, mainColumns, scoreIn, shownBounds } from './columns';
import { Definitions } from './Definitions';
import { useSubsetName } from './names';
import { RunAnswers } from './RunAnswers';
import { RunMarks } from './RunMarks';
import { EstimatesBadge, SampleNotes } from './SampleNotes';
import { ScoreValue } from './ScoreValue';
import { CreditSwitch } from './switches';
import { useResultsView } from './view';

type Run = Schemas['RunDetail'];

export function RunScoresPage(): ReactElement {
  const { t } = useTranslation('results');
  const { task = '', run: id = '' } = useParams();
  const search = new URLSearchParams(useResultsView().kept).toString();
  const title = useCampaign().tasks.find((one) => one.id === task)?.title ?? task;
  const query = useGet('/api/campaigns/{campaign}/results/runs/{run}', useRunParams(task, id), { gcTime: 0 });
  return (
    <Stack gap="lg">
      <Group justify="space-between">
        <PageLink to={{ pathname: '..', search }}>{t('detail.back')}</PageLink>
        {query.data && <CreditSwitch layouts={[query.data.layout]} />}
      </Group>
      <QueryBoundary query={query}>{(run) => <RunScores task={task} title={title} run={run} />}</QueryBoundary>
    </Stack>
  );
}

function RunScores({ task, title, run: whole }: { task: string; title: string; run: Run }): ReactElement {
  const { t } = useTranslation('results');
  const filters = useUrlFilters<'subset' | 'question'>();
  const language = useLanguage();
  const subsetName = useSubsetName();
  const subsets = [...new Set(whole.questions.flatMap((question) => question.subsets))];
  const subset = subsets.find((one) => one === filters.get('subset')) ?? 'all';
  const run = {
    ...whole,
    questions: whole.questions.filter((one) => subset === 'all' || one.subsets.includes(subset)),
  };
  const columns = mainColumns({ ...run, units: [...SCORE_UNITS], runs: [run] }, useResultsView().lenient);
  // Without types, the main measures are on the same questions, and share a table.
  const byMeasure = groupBy(columns, ({ strict }) => (hasTypes(run.layout) ? strict : ''));
  const shown = columns.flatMap((column) => scoreIn(run, { ...column, subset }) ?? []).map(shownBounds);
  const { RunCard } = resultPartsOf(run);
  return (
    <>
      <Section
        title={t('detail.title', { name: run.name })}
        aside={<Text c="dimmed">{t('detail.where', { team: run.team, title })}</Text>}
      >
        <Group justify="space-between">
          <Group>
            <Badge color={run.live ? 'yellow' : 'teal'}>
              {run.live || !run.published ? t('live') : t('publication', { number: run.published.number })}
            </Badge>
            <EstimatesBadge runs={[run]} />
            <NativeSelect
              size="xs"
              aria-label={t('subsets.label')}
              data={['all', ...subsets].map((value) => ({ value, label: subsetName(value) }))}
              value={subset}
              onChange={(event) => filters.set({ subset: event.currentTarget.value, question: '' })}
            />
          </Group>
          <Anchor href="#answers">{t('answers.title')}</Anchor>
        </Group>
        <RunMarks run={run} />
        {[...byMeasure].map(([name, own]) => (
          <MeasureTable key={name} task={task} run={run} columns={own.map((column) => ({ ...column, subset }))} />
        ))}
        <SampleNotes {...run} />
        {shown.some(isRange) && <Hint maw="100ch">{t('notes.range')}</Hint>}
        {shown.some(({ provisional }) => provisional) && (
          <Hint maw="100ch">{t('notes.provisional', { why: run.layout.provisional[language] })}</Hint>
        )}
      </Section>
      {RunCard && <RunCard task={task} run={run.id} />}
      <div id="answers">
        <RunAnswers task={task} run={run} />
      </div>
      <Definitions columns={columns} />
    </>
  );
}

/** A measure's mean in each unit, above the questions that it is the mean of. */
function MeasureTable({ task, run, columns }: { task: string; run: Run; columns: Column[] }): ReactElement | null {
  const { t } = useTranslation(['results', 'campaigns', 'questions']);
  const { language } = useCampaign();
  const shownIn = useLanguage();
  const title = columns[0]?.measure.title[shownIn] ?? '';
  const questions = run.questions.filter(({ scores }) => columns.some((column) => scores.some(isOf(column))));
  const isTyped = hasTypes(run.layout);
  const { shown, pager } = usePages(questions);
  // An external measure may be one figure, with no value by question.
  const hasFigure = columns.some((column) => column.measure.external && scoreIn(run, column));
  if (questions.length === 0 && !hasFigure) return null;
  const cells = (scoreOf: (column: Column) => Bounds | undefined): ReactElement[] =>
    columns.map((column) => (
      <Table.Td key={column.key} ta="right">
        <ScoreValue score={scoreOf(column)} />
      </Table.Td>
    ));

  return (
    <>
      <ScrollingTable label={title} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={90}>{t('questions:id')}</Table.Th>
            {isTyped && <Table.Th w={110}>{t('questions:type')}</Table.Th>}
            <Table.Th>{t('questions:question')}</Table.Th>
            {columns.map(({ key, unit, measure, bare }) => (
              <Table.Th key={key} ta="right" w={160}>
                {bare ? measure.title[shownIn] : t(`units.${unit}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <Table.Tr fw={700} bg="var(--mantine-color-default-hover)">
            <Table.Th scope="row" colSpan={isTyped ? 3 : 2}>
              {isTyped && questions.length > 0 && t('detail.mean', { measure: title, count: questions.length })}
              {isTyped && questions.length === 0 && title}
              {!isTyped && t('detail.overall')}
            </Table.Th>
            {cells((column) => scoreIn(run, column))}
          </Table.Tr>
          {shown.map(({ id, type, text, scores }) => (
            <Table.Tr key={id}>
              <Table.Th scope="row">
                <RunLink task={task} run={run.id} subset={columns[0]?.subset} question={id}>
                  {id}
                </RunLink>
              </Table.Th>
              {isTyped && <Table.Td>{t(`campaigns:types.${type}`)}</Table.Td>}
              <Table.Td lang={language}>
                {text}
                <QuestionImage small task={task} question={id} />
              </Table.Td>
              {cells((column) => scores.find(isOf(column)))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {pager}
    </>
  );
}
