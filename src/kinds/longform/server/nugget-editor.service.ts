import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { organizes, type TaskScope } from '../../../campaigns/scope.js';
import { lockTask } from '../../../campaigns/tasks.service.js';
import { aboutTask, someIds } from '../../../campaigns/wording.js';
import { countEach } from '../../../evaluation/collections.js';
import { textKey } from '../../../evaluation/keys.js';
import type { Localized } from '../../../evaluation/language.js';
import type { Nugget, Question } from '../../../evaluation/model.js';
import { numberedId, withNuggets } from '../../../evaluation/nuggets.js';
import { MAX_NUGGETS } from '../../../formats/limits.js';
import { quoteEn, quoteFr } from '../../../formats/messages/catalog.js';
import { NUGGET_PROBLEMS } from '../../../formats/messages/nuggets.js';
import type { Problem } from '../../../formats/problem.js';
import type { Source } from '../../../formats/source.js';
import { versionOf } from '../../../imports/question-upload.service.js';
import { audit } from '../../../platform/audit.js';
import { Consent } from '../../../platform/consent.js';
import { EditConflict } from '../../../platform/edit-conflict.js';
import { Refusal, refuseErrors } from '../../../platform/refusal.js';
import { type QuestionChanges, Questions } from '../../../questions/questions.service.js';
import { lastNuggetOf, questionsOf, saveQuestions } from '../../../questions/questions.store.js';
import { type DraftNugget, isSameNugget, mergeNuggets } from '../merge-nuggets.js';
import { withNuggetTable } from '../nugget-table.js';
import { requireJudgingOpen } from './nugget-access.service.js';
import { removeDrafts } from './nugget-drafts.store.js';
import { countedQuestion } from './nugget-sheets.js';
import type { NuggetEdit } from './nuggets.dto.js';

const invalid = (message: Localized): Refusal => new Refusal(400, 'invalid-nuggets', message);

function requireKnownIds({ base, nuggets }: NuggetEdit): void {
  const unused = new Set(base.map(({ id }) => id));
  const stray = nuggets.find(({ id }) => id !== undefined && !unused.delete(id))?.id;
  if (stray === undefined) return;
  throw invalid({
    en: `The id ${quoteEn(stray)} is given twice, or is not in "base". Leave out the id of a new nugget.`,
    fr: `L’identifiant ${quoteFr(stray)} est donné deux fois, ou manque dans « base ». Une nouvelle pépite n’a pas d’identifiant.`,
  });
}

/** It would count twice. One that came twice from a file does not hold up other edits. */
function requireNoRepeat(nuggets: readonly DraftNugget[], before: readonly Nugget[]): void {
  const now = countEach(nuggets.map(({ text }) => textKey(text)));
  const then = countEach(before.map(({ text }) => textKey(text)));
  const repeated = nuggets.find(({ text }) => (now.get(textKey(text)) ?? 0) > (then.get(textKey(text)) ?? 1));
  if (!repeated) return;
  throw invalid({
    en: `Two nuggets say ${quoteEn(repeated.text)}. Delete one of them.`,
    fr: `Deux pépites disent ${quoteFr(repeated.text)}. Supprimez l’une des deux.`,
  });
}

function mergedInto({ id, nuggets: theirs = [] }: Question, { base, nuggets: mine }: NuggetEdit): DraftNugget[] {
  const { nuggets, conflicts, ordersConflict } = mergeNuggets({ base, theirs, mine }, 'mine');
  if (conflicts.length > 0 || ordersConflict)
    throw new EditConflict([{ path: ['nuggets'], current: theirs, yours: mine }]);
  if (nuggets.length > MAX_NUGGETS) throw invalid(NUGGET_PROBLEMS['too-many-nuggets'](id, MAX_NUGGETS).message);
  requireNoRepeat(nuggets, theirs);
  return nuggets;
}

/** Those that an edit changed or deleted. */
function replacedIn({ before, after }: QuestionChanges['edited'][number]): Nugget[] {
  return (before.nuggets ?? []).filter((nugget) => !after.nuggets?.some((kept) => isSameNugget(kept, nugget)));
}

/** For the audit log, which keeps the whole of what was replaced. */
function describeEdit(edit: QuestionChanges['edited'][number]): Localized {
  const { id, nuggets = [] } = edit.after;
  const former = replacedIn(edit)
    .map((nugget) => `${nugget.id} ${JSON.stringify(nugget.text)} (${nugget.importance})`)
    .join(', ');
  return {
    en: `Saved the nuggets of question ${id} (${nuggets.length})${former && `. Changed or deleted: ${former}`}`,
    fr: `A enregistré les pépites de la question ${id} (${nuggets.length})${former && `. Modifiées ou supprimées : ${former}`}`,
  };
}

/** A table does not say which nuggets its author has seen. */
function askBeforeReplacing({ task, edited, consent }: QuestionChanges): void {
  const losing = edited.filter((edit) => replacedIn(edit).length > 0);
  if (losing.length === 0) return;
  const count = losing.flatMap(replacedIn).length;
  const ids = someIds(losing.map(({ after }) => after));
  consent.ask(
    aboutTask(task, {
      en: `the table changes or deletes nuggets that are stored: ${count} (${ids}). Someone may have written them since the table was made.`,
      fr: `la table modifie ou supprime des pépites enregistrées : ${count} (${ids}). Quelqu’un a pu les rédiger depuis que la table a été faite.`,
    }),
  );
}

/** The audit log keeps who accepted them, and which model they came from. */
async function acceptDrafts(manager: EntityManager, scope: TaskScope, question: string, ids: string[]): Promise<void> {
  if (ids.length === 0 || !organizes(scope)) return;
  const drafts = await removeDrafts(manager, scope.task, question, ids);
  for (const [model, count] of countEach(drafts.map((draft) => draft.model))) {
    await audit(manager, scope, 'change', {
      en: `Accepted nuggets that the model ${model} drafted for question ${question} (${count})`,
      fr: `A accepté des pépites proposées par le modèle ${model} pour la question ${question} (${count})`,
    });
  }
}

/** Changes nuggets, one question at a time or from a table. */
@Injectable()
export class NuggetEditor {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
  ) {}

  /** Returns the question's nuggets, with what others have changed meanwhile. */
  edit(scope: TaskScope, id: string, edit: NuggetEdit): Promise<Nugget[]> {
    requireKnownIds(edit);
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'write');
      requireJudgingOpen(scope, task);
      const before = await countedQuestion(manager, task, id);
      let last = await lastNuggetOf(manager, task, id);
      const nuggets = mergedInto(before, edit).map((nugget) => ({ ...nugget, id: nugget.id ?? numberedId(++last) }));
      const after = withNuggets(before, nuggets);
      await acceptDrafts(manager, scope, id, edit.accepted ?? []);
      if (isDeepStrictEqual(before, after)) return nuggets;

      const ref = { campaign: scope.campaign, task };
      const consent = new Consent(edit.confirm ?? false);
      await this.questions.changing.fire(manager, {
        ...ref,
        added: [],
        edited: [{ before, after }],
        removed: [],
        consent,
      });
      consent.settle();
      await saveQuestions(manager, task, [after]);
      await this.questions.changed.fire(manager, { ...ref, editedIds: [id] });
      await audit(manager, scope, 'change', describeEdit({ before, after }));
      return nuggets;
    });
  }

  /** The questions that the table does not name keep their nuggets. */
  async importTable(
    scope: TaskScope,
    source: Source,
    confirm: boolean,
  ): Promise<{ changed: string[]; problems: Problem[] }> {
    const basis = await questionsOf(this.dataSource.manager, scope.task);
    const { questions, problems } = await withNuggetTable(basis, source);
    refuseErrors(problems, 'invalid-nuggets', {
      en: 'The file has errors; nothing was changed.',
      fr: 'Le fichier contient des erreurs ; rien n’a été modifié.',
    });
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'write');
      if (versionOf(await questionsOf(manager, task)) !== versionOf(basis)) {
        throw new Refusal(409, 'questions-changed', {
          en: 'Questions or nuggets were edited while the file was read; nothing was changed. Try again.',
          fr: 'Des questions ou des pépites ont été modifiées pendant la lecture du fichier ; rien n’a changé. Réessayez.',
        });
      }
      const consent = new Consent(confirm);
      const made = await this.questions.replace(manager, { campaign: scope.campaign, task }, questions, consent);
      askBeforeReplacing(made);
      consent.settle();
      for (const edit of made.edited) await audit(manager, scope, 'change', describeEdit(edit));
      return { changed: made.edited.map(({ after }) => after.id), problems };
    });
  }
}
