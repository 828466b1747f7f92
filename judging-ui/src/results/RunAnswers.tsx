import { Button, Group, Stack, Switch, Text, TextInput } from '@mantine/core';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { Section, usePages, useUrlFilters } from '../base/ui';
import type { Schemas } from '../base/api/client';
import { TaskContext, useCampaign } from '../campaigns/scope';
import { AppealWindow } from './AppealWindow';
import { QuestionAnswers } from './QuestionAnswers';

interface Props {
  task: string;
  run: Schemas['RunDetail'];
}

export function RunAnswers({ task, run }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { timezone, tasks } = useCampaign();
  const current = tasks.find(({ id }) => id === task) ?? null;
  // A publication's verdicts are read on the scales that they were given on.
  const judgedTask = current?.itemType
    ? { ...current, itemType: { ...current.itemType, scales: run.scales } }
    : current;
  const [search, setSearch] = useState('');
  const [refusedOnly, setRefusedOnly] = useState(false);
  const isRefused = ({ verdicts }: Schemas['JudgedResponse']): boolean =>
    verdicts.some(({ label }) => label !== null && !run.layout.rightLabels.includes(label));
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
        {!run.live && run.published && run.layout.disputable && (
          <AppealWindow {...run.published} timeZone={timezone} besideVerdicts />
        )}
        {chosen && (
          <Stack ref={top} align="flex-start">
            <QuestionAnswers key={chosen.id} task={task} run={run.id} question={chosen} explained />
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
              <QuestionAnswers key={question.id} task={task} run={run.id} question={question} />
            ))}
            {pager}
          </>
        )}
      </Section>
    </TaskContext>
  );
}
