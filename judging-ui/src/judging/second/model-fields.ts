import { both, type Localized } from '../../../../src/evaluation/language';
import { hasVerdicts, type Task } from '../../campaigns/scope';
import type { RuleField } from '../../campaigns/setup/RuleInput';
import type { LabelModel } from '../../models/queries';

const SECTION = { title: both('A model’s help', 'Aide d’un modèle') };

/** The rules that name a model. A task that has no model's labels, and uses neither rule, shows none. */
export function modelFields(task: Task, models: readonly LabelModel[] = []): RuleField[] {
  const { second, secondLook } = task.rules.judging;
  const offered = hasVerdicts(task) ? models.map(({ name }) => name) : [];
  const names = [...new Set([...offered, second, secondLook])].filter((name) => name !== undefined);
  if (names.length === 0) return [];
  const field = (rule: string, title: Localized, help: Localized, none: Localized): RuleField => ({
    title,
    help,
    section: SECTION,
    path: ['rules', 'judging', rule],
    type: 'choice',
    choices: [{ value: '', title: none }, ...names.map((name) => ({ value: name, title: both(name, name) }))],
  });
  return [
    field(
      'second',
      both('Second judge', 'Second juge'),
      both(
        'A model takes this place where it gives the first judge’s label.',
        'Un modèle prend cette place là où il juge comme le premier juge.',
      ),
      both('Always a person', 'Toujours une personne'),
    ),
    field(
      'secondLook',
      both('Second look', 'Réexamen'),
      both(
        'The adjudicator is offered the verdicts that this model contradicts.',
        'L’arbitre se voit proposer les verdicts que ce modèle contredit.',
      ),
      both('None', 'Aucun'),
    ),
  ];
}
