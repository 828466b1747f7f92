import i18next from 'i18next';
import type { Task } from '../../campaigns/scope';

export function qaResponseRules({ rules, hasDocuments, externalCorpus }: Task): string[] {
  const t = i18next.getFixedT(null, 'qa');
  const { units, maxAnswers, passageCheck, maxPassage, judging } = rules;
  const check = externalCorpus === null ? passageCheck : 'byJudges';
  return [
    t('rules.answers', { ...maxAnswers }),
    t(hasDocuments ? 'rules.documents' : 'rules.openDomain'),
    ...(units.includes('passage') ? [t(`rules.passage.${check}`, { max: maxPassage })] : []),
    t(`rules.units.${units.length > 1 ? 'both' : (units[0] ?? 'answer')}`),
    ...(judging.key === 'first' ? [t(hasDocuments ? 'rules.key.firstCited' : 'rules.key.first')] : []),
    ...(judging.key ? [t(`rules.key.${judging.matching}`)] : []),
  ];
}
