import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Bullets, Section } from '../base/ui';
import { useTask } from './scope';
import { useLabelList } from './wording';

export function RulesCard(): ReactElement {
  const { t } = useTranslation('campaigns');
  const labelList = useLabelList();
  const { rules, hasCorpus } = useTask().task;
  const { judging, maxAnswers, units } = rules;
  const passages = units.includes('passage');
  const sentences = [
    t('rules.runs', { count: rules.runsPerTeam }),
    t('rules.answers', { ...maxAnswers }),
    t(hasCorpus ? 'rules.documents' : 'rules.openDomain'),
    passages && t(`rules.passage.${rules.passageCheck}`, { max: rules.maxPassage }),
    t(`rules.units.${units.length > 1 ? 'both' : passages ? 'passage' : 'answer'}`),
    t('rules.judges', { count: judging.judges }),
    judging.specialists > 0 &&
      judging.specialistsFor === 'all' &&
      t('rules.specialists', { count: judging.specialists }),
    judging.specialists > 0 && t('rules.specialistAdjudicates'),
    judging.judges > 1 && t(`rules.resolve.${judging.resolve}`),
    judging.matching === 'loose' && t('rules.loose'),
    t('rules.credit', { labels: labelList(rules.credit) }),
  ].filter((sentence) => sentence !== false);

  return (
    <Section title={t('rules.title')}>
      <Bullets size="md" spacing={6} maw="75ch" items={sentences} />
    </Section>
  );
}
