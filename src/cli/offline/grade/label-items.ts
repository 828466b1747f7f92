import type { ModelLabel } from '../../../evaluation/model-labels.js';
import type { Question } from '../../../evaluation/model.js';
import type { Grader, Prompted } from '../../../grading/grader.js';
import { type GradedTask, sentBy } from '../../../grading/prompt.js';
import { type Documents, type GivenItem, promptFor, viewOf } from '../../../grading/run-items.js';
import type { Estimate } from '../../../models/client.js';
import { CliRefusal } from '../../output.js';
import { confirmSending, withModel } from '../model/session.js';
import type { GraderOptions } from './options.js';
import { progressOf, tellTally, tellUnreadable } from './report.js';

interface Work {
  task: GradedTask;
  questions: readonly Question[];
  items: readonly GivenItem[];
  documents: Documents;
}

/** Puts items that are in memory to a grader. */
export class Labelling {
  readonly unreadable: number;
  private readonly items: GivenItem[];
  private readonly found = new Map<string, ModelLabel>();

  constructor(
    readonly grader: Grader,
    private readonly work: Work,
  ) {
    this.items = work.items.filter((item) => viewOf(work.task.type, item, work.documents));
    this.unreadable = work.items.length - this.items.length;
    if (this.items.length > 0 || this.unreadable === 0) return;
    throw new CliRefusal({
      en: 'The model must read the documents that the runs cite, and has none of them. Give them with --corpus.',
      fr: 'Le modèle doit lire les documents que citent les runs, et n’en a aucun. Donnez-les avec --corpus.',
    });
  }

  /** Those of these items that have one so far, in their order. */
  labelsOn(items: readonly GivenItem[] = this.items): ModelLabel[] {
    return items.flatMap(({ id }) => this.found.get(id) ?? []);
  }

  /** Tells the estimate, and has the sending confirmed. */
  async confirm(options: GraderOptions): Promise<{ estimate: Estimate; isConfirmed: boolean }> {
    const { grader, work } = this;
    tellUnreadable(this.unreadable);
    const estimate = await grader.estimate(this.prompted());
    const sent = sentBy(grader.briefing, work.task.setup, work.questions);
    return { estimate, isConfirmed: await confirmSending(grader.client, options, { sent, estimate }) };
  }

  async run(estimate: Estimate): Promise<void> {
    const { grader, work } = this;
    const { type, setup } = work.task;
    const version = { model: grader.client.model, prompt: grader.briefing.version };
    const advance = progressOf(grader, estimate);
    const grading = (): Promise<void> =>
      grader.gradeEach(this.prompted(), ({ id, item }, grade) => {
        advance();
        if (!grade) return;
        this.found.set(id, { ...type.valueOfLabel(grade.label, setup.rules), ...version, item, reason: grade.reason });
      });
    await withModel(grader.client, () => grading().finally(() => tellTally(grader)));
  }

  /** Prompts are made as they are needed, since each may hold a document. */
  private *prompted(): Generator<GivenItem & Prompted> {
    for (const item of this.items) {
      const prompt = promptFor(this.work.task, item, this.work.documents);
      if (prompt) yield { ...item, prompt };
    }
  }
}
