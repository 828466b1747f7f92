import { Alert, Badge, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { withoutNoModel } from '../../../src/evaluation/model-labels';
import { useParams } from 'react-router';
import { isRange } from '../../../src/evaluation/ranking';
import { describeSignificance } from '../../../src/evaluation/statistics/significance';
import { WORDING_TAG } from '../../../src/evaluation/subsets';
import { Bullets, Hint, PageLink, Section, Updating } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { TaskAnalysis } from './analysis/TaskAnalysis';
import { useStatistics } from './analysis/queries';
import type { Schemas } from '../base/api/client';
import { useLabelList } from '../campaigns/wording';
import { useLanguage } from '../base/i18n/language';
import { AppealWindow } from './AppealWindow';
import { LaterRunsSwitches } from './LaterRunsSwitches';
import { breakdownFor, scoreIn, shownBounds, shownColumns, tagsOf } from './columns';
import { RankingTable } from './RankingTable';
import { EstimatesBadge, SampleNotes } from './SampleNotes';
import { TaskHistory } from './TaskHistory';
import { useIsPhone, useResultsView } from './view';

interface Props {
  task: Schemas['TaskResults'];
  timeZone: string;
}

export function TaskRanking({ task, timeZone }: Props): ReactElement {
  const { t } = useTranslation(['results', 'questions']);
  const { campaign = '' } = useParams();
  const labelList = useLabelList();
  const view = useResultsView();
  const { units, provisional, reference, disputable } = task.layout;
  const breakdown = breakdownFor(task, view.breakdown);
  const language = useLanguage();
  const { data: statistics } = useStatistics(task);
  const [chosenTag, setTag] = useState('');
  const tags = tagsOf(task);
  const tag = tags.find((one) => one === chosenTag) ?? tags[0];
  const columns = shownColumns(task, view, useIsPhone(), tag);
  const methods = statistics && view.details && breakdown === 'main' ? describeSignificance(statistics) : null;
  const [first, ...rest] = columns;
  const scores = task.runs.flatMap((run) => columns.flatMap((column) => scoreIn(run, column) ?? [])).map(shownBounds);
  const credited = units
    .filter(({ unit }) => columns.some((column) => column.unit === unit))
    .map(({ unit, credit, lenientCredit }) =>
      t(`notes.${unit}`, { labels: labelList((view.lenient && lenientCredit) || credit) }),
    );
  const notes = [
    credited.join(' '),
    scores.some(isRange) && t('notes.range'),
    scores.some((score) => score.provisional) && t('notes.provisional', { why: provisional[language] }),
    scores.some(({ value }) => value === null) && t('notes.notAvailable'),
    columns.some(({ subset }) => subset === reference?.subset) &&
      `${reference?.title[language]}. ${reference?.definition[language]}`,
    methods !== null && `${methods.interval[language]} ${methods.groups[language]}`,
  ].filter(Boolean);
  const editLink = (id: string): ReactElement => (
    <PageLink to={`${taskPath(campaign, task.id)}/questions?edit=${encodeURIComponent(id)}`} inherit>
      {t('questions:form.edit', { id })}
    </PageLink>
  );
  const notices = task.notices.map(({ question, message }) => (
    <>
      {message} {question !== null && editLink(question)}
    </>
  ));
  const terms = task.live ? null : task.published;
  const badges = (
    <Group gap={6}>
      <EstimatesBadge {...task} />
      {task.rehearsal && <Badge color="grape">{t('rehearsal')}</Badge>}
      {terms?.anonymous && <Badge color="gray">{t('anonymousTeams')}</Badge>}
      {terms?.audience === 'public' && <Badge color="gray">{t('terms.public')}</Badge>}
      {terms && <Badge color={terms.stage === 'final' ? 'teal' : 'yellow'}>{t(`terms.${terms.stage}`)}</Badge>}
      <Badge color={terms ? 'teal' : 'yellow'}>{terms ? t('publication', { number: terms.number }) : t('live')}</Badge>
    </Group>
  );

  return (
    <Section title={task.title} aside={badges}>
      {task.updating && <Updating />}
      {terms && disputable && <AppealWindow {...terms} timeZone={timeZone} />}
      {breakdown === 'tags' && tags.length > 1 && (
        <NativeSelect
          label={t('tag')}
          w="fit-content"
          data={tags.map((value) => ({ value, label: value === WORDING_TAG ? t('subsets.wording') : value }))}
          value={tag}
          onChange={(event) => setTag(event.currentTarget.value)}
        />
      )}
      {first ? (
        <>
          <RankingTable task={task} columns={[first, ...rest]} tables={statistics?.tables ?? []} />
          <Stack gap={4}>
            <SampleNotes {...task} />
            {notes.map((note, index) => (
              <Hint maw="100ch" key={index}>
                {note}
              </Hint>
            ))}
          </Stack>
        </>
      ) : (
        !task.updating && (
          <Text c="dimmed">{t(task.runs.length === 0 ? 'noRun' : breakdown === 'main' ? 'noScore' : 'noMeasure')}</Text>
        )
      )}
      <TaskAnalysis task={task} />
      <TaskHistory {...task} modelUse={task.live ? withoutNoModel(task.modelUse) : task.modelUse} />
      {task.live && task.published && <LaterRunsSwitches task={task.id} final={task.published.stage === 'final'} />}
      {task.notices.length > 0 && (
        <Alert color="yellow" role="note" title={t('notices')}>
          <Bullets items={notices} />
        </Alert>
      )}
    </Section>
  );
}
