import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type EntityManager, In, Not } from 'typeorm';
import { changesCorpus, type Task } from '../campaigns/task.entity.js';
import { type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import { aboutTask } from '../campaigns/wording.js';
import type { Localized } from '../evaluation/language.js';
import { oneRow } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { type QuestionChanges, Questions } from '../questions/questions.service.js';
import { type Excess, weighQuestionChanges, weighTaskChange } from './edit-consequences.js';
import { Run } from './run.entity.js';

/** Refuses the edits that would make a task's runs unreadable, and says what the others will do to them. */
@Injectable()
export class RunProtection {
  constructor(tasks: Tasks, questions: Questions) {
    tasks.changed.listen(async (manager, change) => {
      if (!(await hasRuns(manager, change.task))) {
        if (harmOfTaskChange(change) && (await hasBaseline(manager, change.task))) throw baselineInTheWay(change.task);
        return;
      }
      refuse(change.task, harmOfTaskChange(change));
      if (isDeepStrictEqual(weighed(change.before), weighed(change.task))) return;
      weighTaskChange(change, await excessOf(manager, change.task));
    });
    questions.changing.listen(async (manager, changes) => {
      if (!(await hasRuns(manager, changes.task))) {
        if (await hasBaseline(manager, changes.task)) weighForBaseline(changes);
        return;
      }
      refuse(changes.task, harmOfQuestionChanges(changes));
      weighQuestionChanges(changes);
    });
  }
}

const weighed = ({ rules, rehearsal }: Task): unknown => [rules, rehearsal];

function hasRuns(manager: EntityManager, task: Task): Promise<boolean> {
  return manager.existsBy(Run, { taskId: task.id, status: In(['checking', 'accepted']), standing: Not('baseline') });
}

function hasBaseline(manager: EntityManager, task: Task): Promise<boolean> {
  return manager.existsBy(Run, { taskId: task.id, status: 'accepted', standing: 'baseline' });
}

function baselineInTheWay({ slug }: Task): Refusal {
  return new Refusal(409, 'task-has-baseline', {
    en: `Task "${slug}" has a baseline run, which this change would make unreadable. Withdraw the baseline on the Runs tab, make the change, then run it again.`,
    fr: `La tâche « ${slug} » a un run de référence, que ce changement rendrait illisible. Retirez la référence dans l’onglet Runs, faites le changement, puis relancez-la.`,
  });
}

/** No team is harmed, so nothing needs a confirmation. */
function weighForBaseline(changes: QuestionChanges): void {
  const { task, added, edited, consent } = changes;
  if (harmOfQuestionChanges(changes)) throw baselineInTheWay(task);
  if (added.length === 0 && edited.every(({ before, after }) => before.text === after.text)) return;
  consent.tell(
    aboutTask(task, {
      en: 'the baseline answers the former questions: run it again.',
      fr: 'la référence répond aux anciennes questions : relancez-la.',
    }),
  );
}

function refuse(task: Task, harm: Localized | null): void {
  if (!harm) return;
  throw new Refusal(409, 'task-has-runs', {
    en: `Task "${task.slug}" has runs, so ${harm.en}`,
    fr: `La tâche « ${task.slug} » a des runs : ${harm.fr}`,
  });
}

function excessOf(manager: EntityManager, { id, rules }: Task): Promise<Excess> {
  return oneRow<Excess>(
    manager,
    `WITH given AS (
       SELECT r.run_id, q.type, r.rank, r.passage FROM responses r
       JOIN runs ON runs.id = r.run_id JOIN questions q ON q.task_id = runs.task_id AND q.id = r.question
       WHERE runs.task_id = $1 AND q.withdrawn IS NULL)
     SELECT
       (SELECT count(DISTINCT run_id) FROM given WHERE rank > ($2::jsonb ->> type)::integer)::integer AS answers,
       (SELECT count(DISTINCT run_id) FROM given WHERE char_length(passage) > $3)::integer AS passages,
       (SELECT count(*) FROM (SELECT FROM runs WHERE task_id = $1 AND status IN ('checking', 'accepted') AND NOT outside_quota
          AND standing <> 'trial'
          GROUP BY team_id HAVING count(DISTINCT name) > $4) AS teams)::integer AS teams`,
    [id, JSON.stringify(rules.maxAnswers), rules.maxPassage, rules.runsPerTeam],
  );
}

function harmOfTaskChange({ task, before }: TaskChange): Localized | null {
  const basis = ({ kind, rules }: Task): unknown => [kind, rules.units.toSorted()];
  if (isDeepStrictEqual(basis(task), basis(before)) && !changesCorpus(before, task)) return null;
  return {
    en: 'its kind, its corpus and its units can no longer change. Make a new task instead.',
    fr: 'son genre, son corpus et ses unités ne peuvent plus changer. Créez plutôt une autre tâche.',
  };
}

function harmOfQuestionChanges({ removed: [removed], edited }: QuestionChanges): Localized | null {
  if (removed) {
    return {
      en: `question "${removed.id}" cannot be removed. Withdraw it instead, with a reason.`,
      fr: `la question « ${removed.id} » ne peut pas être supprimée. Retirez-la plutôt, avec un motif.`,
    };
  }
  const retyped = edited.find(({ before, after }) => before.type !== after.type)?.after;
  if (!retyped) return null;
  return {
    en: `the type of question "${retyped.id}" cannot change. Withdraw it instead, with a reason.`,
    fr: `le type de la question « ${retyped.id} » ne peut pas changer. Retirez-la plutôt, avec un motif.`,
  };
}
