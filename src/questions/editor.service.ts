import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { groupsOf } from '../evaluation/answer-groups.js';
import type { Localized } from '../evaluation/language.js';
import { type Question, QUESTION_TYPES, type QuestionSource } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { rows } from '../platform/database/sql.js';
import { mergeEdit, withoutNulls } from '../platform/edit-conflict.js';
import { found, Refusal } from '../platform/refusal.js';
import { describeEdit } from './describe-edit.js';
import type { NewQuestion, QuestionEdit, TypeCount } from './editor.dto.js';
import { faultInKind, faultOf } from './question-faults.js';
import { Questions } from './questions.service.js';
import { sourceFaults } from './sources.js';
import {
  deleteQuestions,
  questionFrom,
  questionsOf,
  type Rewording,
  rewordingsAround,
  saveQuestions,
} from './questions.store.js';

/** What a question becomes; undefined stands for none, on either side. */
type Edit = (before: Question | undefined) => Question | undefined;

type Edited = Omit<Question, 'answerGroups' | 'source'> & {
  answerGroups?: string[][] | null;
  source?: QuestionSource | null;
};

/** The groups follow an edit of the answers alone. Those that the request gives must be made of the answers. */
function asStored({ answerGroups, ...question }: Edited, given: Pick<Edited, 'answerGroups'>): Question {
  const { answers } = question;
  const stray = given.answerGroups?.flat().find((answer) => !answers.includes(answer));
  if (stray === undefined) {
    return questionFrom({ ...question, answers: groupsOf({ answers, answerGroups: answerGroups ?? undefined }) });
  }
  throw new Refusal(400, 'invalid-question', {
    en: `"${stray}" is in a group of synonyms, but not among the known answers. Add it to them.`,
    fr: `« ${stray} » figure dans un groupe de synonymes, mais pas dans le corrigé. Ajoutez-le au corrigé.`,
  });
}

function requireNoRewording(id: string, others: readonly Rewording[]): void {
  const rewording = others.find(({ rewordingOf }) => rewordingOf === id);
  if (!rewording) return;
  throw new Refusal(409, 'question-has-rewordings', {
    en: `Question "${rewording.id}" is a rewording of this one. Change or delete it first.`,
    fr: `La question « ${rewording.id} » reformule celle-ci. Modifiez-la ou supprimez-la d’abord.`,
  });
}

/** Changes one question at a time, and only the fields that are given, so that organizers can work side by side. */
@Injectable()
export class QuestionEditor {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
  ) {}

  add(scope: TaskScope, { confirm = false, ...given }: NewQuestion): Promise<Localized[]> {
    const blank = { expectedCount: null, answers: [], rewordingOf: null, withdrawn: null, tags: {} };
    return this.apply(scope, given.id, confirm, (before) => {
      if (!before) return asStored({ ...blank, ...given }, given);
      throw new Refusal(409, 'question-exists', {
        en: `The task already has a question "${given.id}". Choose another id.`,
        fr: `La tâche a déjà une question « ${given.id} ». Choisissez un autre id.`,
      });
    });
  }

  edit(scope: TaskScope, id: string, { confirm = false, base, ...given }: QuestionEdit): Promise<Localized[]> {
    const changesTypeAlone = given.type !== undefined && given.expectedCount === undefined;
    const { countedTypes } = kindOf(scope.task.kind);
    const wholes = base ? ['source'] : ['source', 'tags'];
    return this.apply(scope, id, confirm, (before) => {
      const after = mergeEdit(found(before), given, base, wholes);
      const expectedCount = changesTypeAlone && !countedTypes.includes(after.type) ? null : after.expectedCount;
      return asStored({ ...after, expectedCount, tags: withoutNulls(after.tags) }, given);
    });
  }

  remove(scope: TaskScope, id: string, confirm: boolean): Promise<Localized[]> {
    return this.apply(scope, id, confirm, (before) => {
      found(before);
      return undefined;
    });
  }

  async countByType(task: Task): Promise<TypeCount[]> {
    const counts = await rows<{ type: string; count: number }>(
      this.dataSource.manager,
      'SELECT type, count(*)::integer FROM questions WHERE task_id = $1 AND withdrawn IS NULL GROUP BY type',
      [task.id],
    );
    return QUESTION_TYPES.map((type) => ({
      type,
      count: counts.find((row) => row.type === type)?.count ?? 0,
      target: task.targetMix?.[type] ?? null,
    }));
  }

  private apply(scope: TaskScope, id: string, confirm: boolean, edit: Edit): Promise<Localized[]> {
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'write');
      const [before] = await questionsOf(manager, task, [id]);
      const after = edit(before);
      if (isDeepStrictEqual(before, after)) return [];
      const linked = await rewordingsAround(manager, task, after?.rewordingOf ?? null);
      const others = linked.filter((question) => question.id !== id);
      if (!after) requireNoRewording(id, others);
      const fault =
        after &&
        (faultOf(after, others) ??
          faultInKind(after, task) ??
          (await sourceFaults(manager, task, [{ before, after }]))[0]);
      if (fault) throw new Refusal(400, 'invalid-question', fault);

      const consent = new Consent(confirm);
      await this.questions.changing.fire(manager, {
        campaign: scope.campaign,
        task,
        added: after && !before ? [after] : [],
        edited: after && before ? [{ before, after }] : [],
        removed: before && !after ? [before] : [],
        consent,
      });
      if (after) await saveQuestions(manager, task, [after]);
      else await deleteQuestions(manager, task, [id]);
      await this.questions.changed.fire(manager, { campaign: scope.campaign, task, editedIds: [id] });
      await audit(manager, scope, 'change', describeEdit(id, before, after));
      consent.settle();
      return consent.consequences;
    });
  }
}
