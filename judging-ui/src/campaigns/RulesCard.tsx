import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { valueAt } from '../../../src/evaluation/field-changes';
import { Bullets, Section } from '../base/ui';
import { editorOf, responseRulesOf } from '../kinds/forms';
import { isSetting, useKind, useWords } from '../kinds/queries';
import { isJudged, useTask } from './scope';
import { useLabelList } from './wording';

/** Tells the rules that the task's kind lets its organizers choose. */
export function RulesCard(): ReactElement | null {
  const { t } = useTranslation(['campaigns', 'kinds']);
  const labelList = useLabelList();
  const say = useWords();
  const { task } = useTask();
  const kind = useKind();
  if (!kind) return null;
  const { judging, maxAnswers, runsPerTeam, credit, sample } = task.rules;
  const has = (rule: string): boolean => kind.fields.some(({ path }) => path.includes(rule));
  const settings = kind.fields.filter(isSetting).map((field) => {
    const { path, title, choices = [] } = field;
    const titles = new Map<unknown, string>(choices.map((one) => [one.value, say(one.title)]));
    const entries = [valueAt(task, path) ?? []].flat();
    const value = entries.map((entry) => editorOf(field)?.textOf(entry) ?? titles.get(entry) ?? entry).join(' · ');
    return value !== '' && t('kinds:setting', { name: say(title), value });
  });
  const aboutJudges = [
    t(task.judging === 'ballots' ? 'kinds:voters' : 'rules.judges', { count: judging.judges }),
    sample !== undefined && t('rules.sample'),
    typeof sample?.model === 'string' && t('rules.sampleModel', { model: sample.model }),
    judging.second !== undefined && t('rules.second', { model: judging.second }),
    judging.secondLook !== undefined && t('rules.secondLook', { model: judging.secondLook }),
    judging.specialists > 0 &&
      judging.specialistsFor === 'all' &&
      t('rules.specialists', { count: judging.specialists }),
    judging.specialists > 0 && t('rules.specialistAdjudicates'),
    has('resolve') && judging.judges > 1 && t(`rules.resolve.${judging.resolve}`),
    has('matching') && judging.matching === 'loose' && t('rules.loose'),
  ];
  const sentences = [
    t('rules.runs', { count: runsPerTeam }),
    ...(responseRulesOf(task) ?? [t('kinds:answers', { count: maxAnswers.factual })]),
    ...(isJudged(task) ? aboutJudges : [t('kinds:automatic')]),
    has('credit') && t('rules.credit', { labels: labelList(credit) }),
    task.rules.measure !== undefined && t('rules.measure', { name: task.rules.measure }),
    ...settings,
  ].filter((sentence) => sentence !== false);

  return (
    <Section title={t('rules.title')}>
      <Text maw="75ch">
        <b>{say(kind.title)}.</b> {say(kind.summary)}
      </Text>
      <Bullets size="md" spacing={6} maw="75ch" items={sentences} />
    </Section>
  );
}
