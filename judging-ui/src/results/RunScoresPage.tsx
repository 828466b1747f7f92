import { Anchor, Badge, Group, Stack, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation, useParams } from 'react-router';
import { type Measure, MEASURES } from '../../../src/evaluation/measures/index';
import { UNITS } from '../../../src/evaluation/model';
import type { Schemas } from '../api/client';
import { useCampaign } from '../campaigns/scope';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import { usePages } from '../campaigns/usePages';
import { useLanguage } from '../i18n/language';
import { QueryBoundary } from '../shared/QueryBoundary';
import { isRange, nameOf } from './columns';
import { Definitions } from './Definitions';
import { useRunScores } from './queries';
import { RunAnswers } from './RunAnswers';
import { RunMarks } from './RunMarks';
import { ScoreValue } from './ScoreValue';
import { CreditSwitch } from './switches';
import { useResultsView } from './view';

type Run = Schemas['RunDetail'];

const measuresOf = ({ questions }: Run): Measure[] =>
  MEASURES.filter(({ main, types }) => main && questions.some(({ type }) => types.includes(type)));

export function RunScoresPage(): ReactElement {
  const { t } = useTranslation('results');
  const { task = '', run: id = '' } = useParams();
  const { search } = useLocation();
  const { lenient, source } = useResultsView();
  const { title = task, rules } = useCampaign().tasks.find((one) => one.id === task) ?? {};
  return (
    <Stack gap="lg">
      <Group justify="space-between">
        <Anchor component={Link} to={{ pathname: '..', search }}>
          {t('detail.back')}
        </Anchor>
        <CreditSwitch credits={[rules?.credit ?? []]} />
      </Group>
      <QueryBoundary query={useRunScores(task, id, source)}>
        {(run) => (
          <>
            <Section
              title={t('detail.title', { name: run.name })}
              aside={<Text c="dimmed">{t('detail.where', { team: run.team, title })}</Text>}
            >
              <Group justify="space-between">
                <Badge color={run.live ? 'yellow' : 'teal'}>
                  {run.live || !run.published ? t('live') : t('publication', { number: run.published.number })}
                </Badge>
                <Anchor href="#answers">{t('answers.title')}</Anchor>
              </Group>
              <RunMarks run={run} />
              {measuresOf(run).map((measure) => (
                <MeasureTable key={measure.name} run={run} measure={measure} lenient={lenient} />
              ))}
              {run.scores.some(isRange) && <Note text={t('notes.range')} />}
              {run.scores.some(({ provisional }) => provisional) && <Note text={t('notes.provisional')} />}
            </Section>
            <div id="answers">
              <RunAnswers task={task} run={run} />
            </div>
            <Definitions measures={measuresOf(run).map((measure) => nameOf(measure, lenient))} />
          </>
        )}
      </QueryBoundary>
    </Stack>
  );
}

function Note({ text }: { text: string }): ReactElement {
  return (
    <Text size="sm" c="dimmed" maw="100ch">
      {text}
    </Text>
  );
}

/** A measure's mean, above the questions that it is the mean of. */
function MeasureTable({ run, measure, lenient }: { run: Run; measure: Measure; lenient: boolean }): ReactElement {
  const { t } = useTranslation(['results', 'campaigns']);
  const { language } = useCampaign();
  const title = measure.title[useLanguage()];
  const name = nameOf(measure, lenient);
  const questions = run.questions.filter(({ type }) => measure.types.includes(type));
  const { shown, pager } = usePages(questions);
  const units = UNITS.filter((unit) => run.scores.some((score) => score.unit === unit));
  const cells = (scores: Run['questions'][number]['scores']): ReactElement[] =>
    units.map((unit) => (
      <Table.Td key={unit} ta="right">
        <ScoreValue score={scores.find((score) => score.unit === unit && score.measure === name)} />
      </Table.Td>
    ));

  return (
    <>
      <ScrollingTable label={title} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={90}>{t('detail.id')}</Table.Th>
            <Table.Th w={110}>{t('detail.type')}</Table.Th>
            <Table.Th>{t('detail.question')}</Table.Th>
            {units.map((unit) => (
              <Table.Th key={unit} ta="right" w={160}>
                {t(`units.${unit}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <Table.Tr fw={700} bg="var(--mantine-color-default-hover)">
            <Table.Th scope="row" colSpan={3}>
              {t('detail.mean', { measure: title, count: questions.length })}
            </Table.Th>
            {cells(run.scores.filter(({ subset }) => subset === 'all'))}
          </Table.Tr>
          {shown.map(({ id, type, text, scores }) => (
            <Table.Tr key={id}>
              <Table.Th scope="row">{id}</Table.Th>
              <Table.Td>{t(`campaigns:types.${type}`)}</Table.Td>
              <Table.Td lang={language}>{text}</Table.Td>
              {cells(scores)}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {pager}
    </>
  );
}
