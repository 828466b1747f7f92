import { Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import { Fragment, type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { DataTable, Details, ErrorAlert, Hint, useGet } from '../base/ui';
import { useCampaign } from '../campaigns/scope';
import { LabelBadge } from '../kinds/LabelBadge';
import { TaskLabel } from '../kinds/TaskLabel';
import { QuestionImage } from '../questions/QuestionImage';
import { useRunParams } from './analysis/queries';
import { ContestButton } from './appeals/ContestButton';
import { MarkedAnswer } from './parts/MarkedAnswer';
import { PartVerdicts } from './parts/PartVerdicts';
import type { Part } from './parts/worth';
import { Workings } from './trace/Workings';
import { Grounds, VerdictGrounds } from './VerdictGrounds';

type Response = Schemas['JudgedResponse'];

interface Props {
  task: string;
  run: string;
  question: Schemas['RunDetail']['questions'][number];
  /** It starts with the grounds of its verdicts open. */
  explained?: boolean;
}

const SHORT_TEXT = 120;
const LONG_TEXT = 600;

function ResponseText({ response }: { response: Response }): ReactElement {
  const { text, document, passage, parts } = response;
  if (text !== null && parts) return <MarkedAnswer text={text} parts={parts} />;
  const isLong = text !== null && text.length > LONG_TEXT;
  return (
    <Stack gap={0} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {isLong && <Details summary={`${text.slice(0, SHORT_TEXT)}…`}>{text}</Details>}
      {text && !isLong && (text.length > SHORT_TEXT ? text : <b>{text}</b>)}
      <Hint>{[document, passage].filter(Boolean).join(' · ')}</Hint>
    </Stack>
  );
}

/** A run's responses to one question, with their verdicts and, on request, what lies behind these. */
export function QuestionAnswers({ task, run, question, explained = false }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { language } = useCampaign();
  const [opened, setOpened] = useState(explained);
  const { path, query } = useRunParams(task, run);
  const { data, error } = useGet(
    '/api/campaigns/{campaign}/results/runs/{run}/judgments',
    { path, query: { ...query, question: question.id } },
    { enabled: opened, gcTime: 0 },
  );
  const grounds = opened ? data : undefined;

  const groundsOf = (rank: number, unit: Schemas['Unit'], isOnly: boolean): ReactElement | undefined => {
    const found = grounds?.verdicts.find((one) => one.rank === rank && (isOnly || one.unit === unit));
    const compared = grounds?.key && t('grounds.comparedWith', { answers: grounds.key.join(' · ') });
    if (found) return <VerdictGrounds verdict={found} note={found.source === 'key' ? compared : null} />;
    return grounds && <Grounds summary={compared ?? t('grounds.key')} />;
  };
  const verdictsOf = (response: Response): ReactElement => {
    const { rank, judged } = response;
    const contested = { task, run, question, response };
    if (response.parts) {
      const actionOf = (part: Part, name: string): ReactNode =>
        part.appeal &&
        part.label !== null && (
          <ContestButton
            {...contested}
            unit="answer"
            part={{ ...part, name }}
            label={part.label}
            appeal={part.appeal}
          />
        );
      const groundsOfPart = ({ id }: Part): ReactNode => {
        const found = grounds?.verdicts.find((one) => one.rank === rank && one.part?.id === id);
        return found && <VerdictGrounds verdict={found} />;
      };
      return <PartVerdicts parts={response.parts} actionOf={actionOf} groundsOf={groundsOfPart} />;
    }
    const verdicts = response.verdicts.filter(({ shared }) => !shared);
    return (
      <>
        {verdicts.map(({ unit, label, repeats, appeal }) => (
          <Fragment key={unit}>
            <Group gap={6} mih={28}>
              {verdicts.length > 1 && (
                <Hint size="xs" w={64}>
                  {t(`answers.units.${unit}`)}
                </Hint>
              )}
              {label ? <LabelBadge label={label} /> : <Badge color="gray">{t('answers.noVerdict')}</Badge>}
              {repeats && <Text size="xs">{t('answers.repeats')}</Text>}
              {appeal && label && <ContestButton {...contested} unit={unit} label={label} appeal={appeal} />}
            </Group>
            {groundsOf(rank, unit, verdicts.length === 1)}
          </Fragment>
        ))}
        {judged && (
          <Group gap={6} mih={28}>
            <TaskLabel label={judged.label} />
            {judged.appeal && (
              <ContestButton {...contested} unit="answer" label={judged.label} appeal={judged.appeal} />
            )}
          </Group>
        )}
      </>
    );
  };

  const hasVerdicts = question.responses.some(({ verdicts, judged, parts }) => verdicts.length > 0 || judged || parts);
  // An answer that is graded part by part is the only one to its question.
  const isOneAnswer = question.responses.some(({ text, parts }) => text !== null && parts);
  // Without a verdict to stand under, the judgments on a response come below the table.
  const others = grounds?.verdicts.filter(({ rank }) => rank === null || !hasVerdicts);
  return (
    <Stack gap={4} w="100%">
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
          {t('grounds.why')}
        </Button>
      </Group>
      <QuestionImage task={task} question={question.id} />
      <ErrorAlert error={error} />
      <DataTable
        label={t('answers.of', { id: question.id })}
        empty={t('answers.silent')}
        rows={question.responses}
        keyOf={({ rank }) => String(rank)}
        columns={[
          !isOneAnswer && { header: t('rank'), w: 60, isRowHeader: true, cell: ({ rank }) => rank },
          { header: t('answers.response'), lang: language, cell: (response) => <ResponseText response={response} /> },
          hasVerdicts && { header: t('answers.verdicts'), w: isOneAnswer ? '50%' : 370, cell: verdictsOf },
        ]}
        layout="fixed"
        miw={640}
        styles={{ th: { verticalAlign: 'top' }, td: { verticalAlign: 'top' }, thead: { fontSize: 12 } }}
      />
      <Workings task={task} responses={question.responses} />
      {others?.map((verdict, index) => (
        <VerdictGrounds key={index} verdict={verdict} />
      ))}
      {!hasVerdicts && others?.length === 0 && <Grounds summary={t('grounds.none')} />}
    </Stack>
  );
}
