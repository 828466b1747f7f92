import { useTranslation } from 'react-i18next';
import type { FieldName, NameField } from '../../base/ui';
import { QUESTION_TYPES } from './queries';

const choice = (label: string, words: Record<string, string>): FieldName => ({
  label,
  show: (value) => words[String(value)] ?? String(value),
});

/** Names a task's rules as their form does. */
export function useRuleNames(): NameField {
  const { t } = useTranslation(['setup', 'campaigns']);
  const names: Record<string, FieldName> = {
    title: { label: t('rules.title') },
    rehearsal: { label: t('rules.rehearsal') },
    'rules.runsPerTeam': { label: t('rules.runsPerTeam') },
    'rules.maxPassage': { label: t('rules.maxPassage') },
    'rules.passageCheck': choice(t('rules.passageCheck'), t('rules.passageChecks', { returnObjects: true })),
    'rules.units': choice(t('rules.units'), t('rules.unitNames', { returnObjects: true })),
    'rules.credit': choice(t('rules.credit'), t('campaigns:labels', { returnObjects: true })),
    'rules.judging.judges': { label: t('rules.judges') },
    'rules.judging.specialists': { label: t('rules.specialists') },
    'rules.judging.specialistsFor': choice(
      t('rules.specialistsFor'),
      t('rules.specialistDuties', { returnObjects: true }),
    ),
    'rules.judging.resolve': choice(t('rules.resolve'), t('rules.resolves', { returnObjects: true })),
    'rules.judging.matching': choice(t('rules.matching'), t('rules.matchings', { returnObjects: true })),
  };
  for (const type of QUESTION_TYPES) {
    const typeName = t(`campaigns:types.${type}`);
    names[`rules.maxAnswers.${type}`] = { label: `${t('rules.maxAnswers')} (${typeName})` };
    names[`targetMix.${type}`] = { label: `${t('rules.mix')} (${typeName})` };
  }
  return (path) => names[path.join('.')] ?? { label: path.join('.') };
}
