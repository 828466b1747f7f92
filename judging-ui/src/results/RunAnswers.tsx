import { Badge, Button, Group, Stack, Switch, Table, Text, TextInput, Title } from '@mantine/core';
import { Fragment, type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { useGrounds } from './analysis/queries';
import type { Schemas } from '../base/api/client';
import { ContestButton } from './appeals/ContestButton';
import { hasLabels, hasVerdicts, TaskContext, useCampaign } from '../campaigns/scope';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import { usePages } from '../campaigns/usePages';
import { LabelBadge } from '../kinds/LabelBadge';
import { TaskLabel } from '../kinds/TaskLabel';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { useUrlFilters } from '../base/shared/useUrlFilters';
import { AppealWindow } from './AppealWindow';
import { ResponseTexts } from './ResponseTexts';
import { VerdictGrounds } from './VerdictGrounds';

interface Props {
  task: string;
  run: Schemas['RunDetail'];
}
type Question = Props['run']['questions'][number];

const isRefused = ({ verdicts }: Schemas['JudgedResponse']): boolean =>
  verdicts.some(({ label }) => label !== null && label !== 'correct');

export function RunAnswers({ task, run }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { timezone, tasks } = useCampaign();
  const judgedTask = tasks.find(({ id }) => id === task) ?? null;
  const [search, setSearch] = useState('');
  const [refusedOnly, setRefusedOnly] = useState(false);
  const questions = run.questions
    .filter(({ id, text }) => `${id} ${text}`.toLowerCase().includes(search.trim().toLowerCase()))
    .map((one) => (refusedOnly ? { ...one, responses: one.responses.filter(isRefused) } : one))
    .filter(({ responses }) => responses.length > 0);
  const { shown, pager } = usePages(questions);
  const filters = useUrlFilters<'question'>();
  const chosen = run.questions.find(({ id }) => id === filters.get('question'));
  const top = useRef<HTMLDivElement>(null);
  const { key: visit } = useLocation();
  useEffect(() => {
    // After the router, which scrolls to the top of the page.
    const timer = setTimeout(() => top.current?.scrollIntoView({ block: 'center' }));
    return () => clearTimeout(timer);
  }, [visit]);
  return (
    <TaskContext value={judgedTask}>
      <Section title={t('answers.title')}>
        {!run.live && run.published && judgedTask && hasVerdicts(judgedTask) && (
          <AppealWindow {...run.published} timeZone={timezone} besideVerdicts />
        )}
        {chosen && (
          <Stack ref={top} align="flex-start">
            <QuestionAnswers key={chosen.id} task={task} run={run} question={chosen} explained />
            <Button variant="default" size="xs" onClick={() => filters.set({ question: '' })}>
              {t('answers.all')}
            </Button>
          </Stack>
        )}
        {!chosen && (
          <>
            <Group>
              <TextInput
                type="search"
                aria-label={t('answers.search')}
                placeholder={t('answers.search')}
                value={search}
                onChange={(event) => setSearch(event.currentTarget.value)}
              />
              {run.questions.some(({ responses }) => responses.some(({ verdicts }) => verdicts.length > 0)) && (
                <Switch
                  label={t('answers.refusedOnly')}
                  checked={refusedOnly}
                  onChange={(event) => setRefusedOnly(event.currentTarget.checked)}
                />
              )}
            </Group>
            {shown.length === 0 && <Text c="dimmed">{t('answers.none')}</Text>}
            {shown.map((question) => (
              <QuestionAnswers key={question.id} task={task} run={run} question={question} />
            ))}
            {pager}
          </>
        )}
      </Section>
    </TaskContext>
  );
}

function QuestionAnswers({
  task,
  run,
  question,
  explained = false,
}: Props & { question: Question; explained?: boolean }): ReactElement {
  const { t } = useTranslation('results');
  const { language } = useCampaign();
  const [opened, setOpened] = useState(explained);
  const grounds = useGrounds(task, run.id, question.id, opened);
  const groundsOf = (rank: number, unit: string): Schemas['ExplainedVerdict'] | undefined => {
    const all = grounds.data?.responses.find((response) => response.rank === rank)?.verdicts ?? [];
    return all.find((verdict) => verdict.unit === unit) ?? all[0];
  };
  return (
    <Stack gap={0} w="100%">
      <Group justify="space-between" wrap="nowrap">
        <Title order={3} fz="md" ff="text" lang={language}>
          {question.id} · {question.text}
        </Title>
        <Button
          variant="subtle"
          size="compact-xs"
          miw="max-content"
          aria-expanded={opened}
          onClick={() => setOpened(!opened)}
        >
          {t(hasLabels(run) ? (opened ? 'grounds.hide' : 'grounds.show') : 'texts.why')}
        </Button>
      </Group>
      <ErrorAlert error={grounds.error} />
      {question.responses.length === 0 && <Text c="dimmed">{t('answers.silent')}</Text>}
      {!hasLabels(run) && <ResponseTexts responses={question.responses} grounds={opened ? grounds.data : undefined} />}
      {question.responses.map(
        ({ judged, ...response }) =>
          judged && (
            <Group key={response.rank} gap={6} mt={4}>
              <TaskLabel label={judged.label} />
              {judged.appeal && (
                <ContestButton
                  task={task}
                  question={question}
                  response={response}
                  run={run.id}
                  unit="answer"
                  label={judged.label}
                  appeal={judged.appeal}
                />
              )}
            </Group>
          ),
      )}
      {hasLabels(run) && (
        <ScrollingTable label={t('answers.of', { id: question.id })} layout="fixed" miw={640}>
          <Table.Thead fz="xs">
            <Table.Tr>
              <Table.Th w={60}>{t('rank')}</Table.Th>
              <Table.Th>{t('answers.response')}</Table.Th>
              <Table.Th w={370}>{t('answers.verdicts')}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody style={{ verticalAlign: 'top' }}>
            {question.responses.map((response) => {
              // NIL and yes/no responses have one verdict, which serves both units.
              const verdicts = response.verdicts.slice(0, response.nil || question.type === 'yesno' ? 1 : undefined);
              return (
                <Table.Tr key={response.rank}>
                  <Table.Th scope="row">{response.rank}</Table.Th>
                  <Table.Td lang={language} style={{ overflowWrap: 'anywhere' }}>
                    <b>{response.nil ? 'NIL' : response.answer}</b>
                    <Text size="sm" c="dimmed">
                      {[response.document, response.passage].filter(Boolean).join(' · ')}
                    </Text>
                  </Table.Td>
                  <Table.Td>
                    {verdicts.map(({ unit, label, repeats, appeal }) => (
                      <Fragment key={unit}>
                        <Group gap={6} mih={28}>
                          {verdicts.length > 1 && (
                            <Text size="xs" c="dimmed" w={64}>
                              {t(`answers.units.${unit}`)}
                            </Text>
                          )}
                          {label ? <LabelBadge label={label} /> : <Badge color="gray">{t('answers.noVerdict')}</Badge>}
                          {repeats && <Text size="xs">{t('answers.repeats')}</Text>}
                          {appeal && label && (
                            <ContestButton
                              task={task}
                              question={question}
                              response={response}
                              unit={unit}
                              label={label}
                              appeal={appeal}
                              run={run.id}
                            />
                          )}
                        </Group>
                        {opened && (
                          <VerdictGrounds
                            verdict={groundsOf(response.rank, unit)}
                            nilStatus={grounds.data?.nilStatus ?? null}
                          />
                        )}
                      </Fragment>
                    ))}
                  </Table.Td>
                </Table.Tr>
              );
            })}
          </Table.Tbody>
        </ScrollingTable>
      )}
    </Stack>
  );
}
