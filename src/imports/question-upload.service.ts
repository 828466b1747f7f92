import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { aboutTask, someIds } from '../campaigns/wording.js';
import type { Language, Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { keepingNuggets } from '../evaluation/nuggets.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { Refusal, refuseErrors } from '../platform/refusal.js';
import { type QuestionChanges, Questions } from '../questions/questions.service.js';
import { questionsOf } from '../questions/questions.store.js';
import { type QuestionFilePreview, questionFilePreviewOf, type ReadQuestions } from './question-file-preview.js';

interface Options {
  language: Language;
  dryRun?: boolean;
  confirm?: boolean;
  /** Of the stored questions that were previewed, or that the new ones were made from. */
  version?: string;
}

export function versionOf(questions: readonly Question[]): string {
  return createHash('sha256').update(JSON.stringify(questions)).digest('hex');
}

/** Thrown to undo a dry run's transaction. */
class DryRunOver extends Error {
  constructor(readonly outcome: QuestionFilePreview) {
    super();
  }
}

/** Names ids only: a question's text is under embargo. */
export function describeQuestionChanges({ added, edited, removed }: QuestionChanges): Localized[] {
  const parts = [
    { en: 'Questions added', fr: 'Questions ajoutées', questions: added },
    { en: 'Questions changed', fr: 'Questions modifiées', questions: edited.map(({ after }) => after) },
    { en: 'Questions removed', fr: 'Questions supprimées', questions: removed },
  ];
  return parts
    .filter(({ questions }) => questions.length > 0)
    .map(({ en, fr, questions }) => ({ en: `${en}: ${someIds(questions)}`, fr: `${fr} : ${someIds(questions)}` }));
}

/** Replaces a task's questions with those of a file. Their nuggets stay, since no such file has any. */
@Injectable()
export class QuestionUpload {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
  ) {}

  /** A dry run does all the work and then undoes it, so that it foretells every refusal and consequence. */
  async replace(
    scope: TaskScope,
    read: ReadQuestions,
    { language, dryRun = false, confirm = false, version: expected }: Options,
  ): Promise<QuestionFilePreview> {
    const { questions, problems } = read;
    refuseErrors(problems, 'invalid-questions', {
      en: 'The file has errors; nothing was changed.',
      fr: 'Le fichier contient des erreurs ; rien n’a été modifié.',
    });
    return this.dataSource
      .transaction(async (manager) => {
        const task = await lockTask(manager, scope.task.id, 'write');
        const stored = await questionsOf(manager, task);
        const version = versionOf(stored);
        if (expected !== undefined && expected !== version) {
          throw new Refusal(409, 'questions-changed', {
            en: 'The questions were edited meanwhile; nothing was changed. Try again.',
            fr: 'Les questions ont été modifiées entre-temps ; rien n’a changé. Réessayez.',
          });
        }
        const consent = new Consent(confirm);
        const wanted = keepingNuggets(questions, stored);
        const made = await this.questions.replace(manager, { campaign: scope.campaign, task }, wanted, consent);
        askBeforeReinstating(made);
        if (scope.timeline.questionsReleased && made.added.length + made.edited.length > 0) {
          consent.ask(
            aboutTask(task, {
              en: 'its questions are released, so teams will see these at once.',
              fr: 'ses questions sont diffusées ; les équipes verront aussitôt celles-ci.',
            }),
          );
        }
        const outcome = questionFilePreviewOf(read, made, version, language);
        if (dryRun) throw new DryRunOver(outcome);
        for (const change of describeQuestionChanges(made)) await audit(manager, scope, 'change', change);
        consent.settle();
        return outcome;
      })
      .catch((error: unknown) => {
        if (error instanceof DryRunOver) return error.outcome;
        throw error;
      });
  }
}

/** A file does not record the withdrawals made since it was written. */
function askBeforeReinstating({ task, edited, consent }: QuestionChanges): void {
  const undone = edited.filter(({ before, after }) => before.withdrawn && !after.withdrawn);
  const ids = someIds(undone.map(({ after }) => after));
  if (!ids) return;
  consent.ask(
    aboutTask(task, {
      en: `this undoes a withdrawal that the file does not record (${ids}).`,
      fr: `cela annule un retrait que le fichier ne mentionne pas (${ids}).`,
    }),
  );
}
