import { Badge, Group, Stack, Switch, Table, Text, TextInput, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../api/client';
import { ContestButton } from '../appeals/ContestButton';
import { useCampaign } from '../campaigns/scope';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import { usePages } from '../campaigns/usePages';
import { LabelBadge } from '../judging/screen/LabelBadge';
import { AppealWindow } from './AppealWindow';

interface Props {
  task: string;
  run: Schemas['RunDetail'];
}
type Question = Props['run']['questions'][number];

const isRefused = ({ verdicts }: Schemas['JudgedResponse']): boolean =>
  verdicts.some(({ label }) => label !== null && label !== 'correct');

export function RunAnswers({ task, run }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { timezone } = useCampaign();
  const [search, setSearch] = useState('');
  const [refusedOnly, setRefusedOnly] = useState(false);
  const questions = run.questions
    .filter(({ id, text }) => `${id} ${text}`.toLowerCase().includes(search.trim().toLowerCase()))
    .map((one) => (refusedOnly ? { ...one, responses: one.responses.filter(isRefused) } : one))
    .filter(({ responses }) => responses.length > 0);
  const { shown, pager } = usePages(questions);
  return (
    <Section title={t('answers.title')}>
      {!run.live && run.published && <AppealWindow {...run.published} timeZone={timezone} besideVerdicts />}
      <Group>
        <TextInput
          type="search"
          aria-label={t('answers.search')}
          placeholder={t('answers.search')}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <Switch
          label={t('answers.refusedOnly')}
          checked={refusedOnly}
          onChange={(event) => setRefusedOnly(event.currentTarget.checked)}
        />
      </Group>
      {shown.length === 0 && <Text c="dimmed">{t('answers.none')}</Text>}
      {shown.map((question) => (
        <QuestionAnswers key={question.id} task={task} run={run} question={question} />
      ))}
      {pager}
    </Section>
  );
}

function QuestionAnswers({ task, run, question }: Props & { question: Question }): ReactElement {
  const { t } = useTranslation('results');
  const { language } = useCampaign();
  const mayContest = run.own && !run.live && run.published?.appealsOpen;
  return (
    <Stack gap={0}>
      <Title order={3} fz="md" ff="text" lang={language}>
        {question.id} · {question.text}
      </Title>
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
                  {verdicts.map(({ unit, label, repeats }) => (
                    <Group key={unit} gap={6} mih={28}>
                      {verdicts.length > 1 && (
                        <Text size="xs" c="dimmed" w={64}>
                          {t(`answers.units.${unit}`)}
                        </Text>
                      )}
                      {label ? <LabelBadge label={label} /> : <Badge color="gray">{t('answers.noVerdict')}</Badge>}
                      {repeats && <Text size="xs">{t('answers.repeats')}</Text>}
                      {mayContest && label && (label !== 'correct' || repeats) && (
                        <ContestButton {...{ task, question, response, unit, label }} run={run.id} />
                      )}
                    </Group>
                  ))}
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </ScrollingTable>
    </Stack>
  );
}
