import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { groupBy } from '../evaluation/collections.js';
import type { JudgedQuestion, JudgedRun, JudgedTask } from '../evaluation/judged-task.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { QuestionScore } from '../evaluation/scores.js';
import { loadJudgmentsBySerial, type PoolJudgment } from '../judging/task-pool.js';
import type { Serials } from '../scores/judged-questions.store.js';
import type { ResponseRow } from '../scores/judged-responses.store.js';

/** A part has as many questions as make about this many rows of responses, within these bounds. */
const ROWS_A_PART = 300;
const QUESTIONS_A_PART = { fewest: 5, most: 50 };

/** Where a run's rows are stored: with the live scores, or in a publication. */
export interface RunSource {
  responsesOn(runIds: readonly string[], questionIds: readonly string[]): Promise<ResponseRow[]>;
  byQuestion(runId: string): Promise<QuestionScore[]>;
}

export interface DetailRun {
  id: string;
  later: boolean;
  source: RunSource;
}

export interface QuestionSource {
  manager: EntityManager;
  taskId: string;
  serialsOn(questionIds: readonly string[]): Promise<{ serials: Serials }[]>;
}

/** A few questions, with the runs' responses to them. */
export interface JudgedPart extends JudgedTask {
  /** By question: those of every run of the task. */
  judgments: Map<string, PoolJudgment[]>;
}

/** One question, with what the runs gave for it and the judgments of every run of the task. */
export interface QuestionPart {
  /** Among the questions, from 0. */
  place: number;
  question: Question;
  runs: { id: string; responses: RunResponse[] }[];
  judgments: PoolJudgment[];
}

const idsOf = (questions: readonly JudgedQuestion[]): string[] => questions.map(({ question }) => question.id);

/** What lies behind a ranking, live or published. It is large, so it is read a run or a few questions at a time. */
export class Detail {
  constructor(
    readonly setup: TaskSetup,
    /** Without the withdrawn ones. They hold the key. */
    readonly questions: JudgedQuestion[],
    private readonly runs: readonly DetailRun[],
    private readonly source: QuestionSource,
  ) {}

  get runIds(): string[] {
    return this.runs.map(({ id }) => id);
  }

  /** The same, with those of its runs alone. */
  only(runIds: readonly string[]): Detail {
    const runs = this.runs.filter(({ id }) => runIds.includes(id));
    return new Detail(this.setup, this.questions, runs, this.source);
  }

  async byQuestion(runId: string): Promise<QuestionScore[]> {
    return (await this.runs.find(({ id }) => id === runId)?.source.byQuestion(runId)) ?? [];
  }

  async judgedRun(runId: string): Promise<JudgedRun> {
    const [run] = (await this.only([runId]).judgedOn(this.questions)).runs;
    if (!run) throw new Error('The run is not one of these.');
    return run;
  }

  /** All the questions, or those given, in their order. */
  async *parts(questionIds?: readonly string[]): AsyncGenerator<JudgedPart> {
    for await (const part of this.partsWithoutJudgments(questionIds)) {
      yield { ...part, judgments: await this.judgmentsOn(idsOf(part.questions)) };
    }
  }

  /** For work that takes long on each question: the thread's other work has a turn between two. */
  async *questionByQuestion(): AsyncGenerator<QuestionPart> {
    let place = 0;
    for await (const part of this.parts()) {
      for (const { question } of part.questions) {
        await nextTurn();
        const runs = part.runs.map(({ id, byQuestion }) => ({
          id,
          responses: (byQuestion.get(question.id) ?? []).map(({ response }) => response),
        }));
        yield { place, question, runs, judgments: part.judgments.get(question.id) ?? [] };
        place += 1;
      }
    }
  }

  async *partsWithoutJudgments(questionIds?: readonly string[]): AsyncGenerator<JudgedTask> {
    const wanted = questionIds && new Set(questionIds);
    const questions = this.questions.filter(({ question }) => wanted?.has(question.id) ?? true);
    const { fewest, most } = QUESTIONS_A_PART;
    const size = Math.max(fewest, Math.min(most, Math.floor(ROWS_A_PART / this.runs.length)));
    for (let start = 0; start < questions.length; start += size) {
      yield await this.judgedOn(questions.slice(start, start + size));
    }
  }

  async judgedOn(questions: JudgedQuestion[]): Promise<JudgedTask> {
    const ids = idsOf(questions);
    const stored = new Map<string, Map<string, ResponseRow['responses']>>(this.runs.map(({ id }) => [id, new Map()]));
    for (const [source, runs] of groupBy(this.runs, (run) => run.source)) {
      const runIds = runs.map(({ id }) => id);
      for (const { run, question, responses } of await source.responsesOn(runIds, ids)) {
        stored.get(run)?.set(question, responses);
      }
    }
    const runs = this.runs.map(({ id, later }) => ({
      id,
      later,
      byQuestion: new Map(ids.map((question) => [question, stored.get(id)?.get(question) ?? []])),
    }));
    return { questions, runs };
  }

  /** Those that counted then, even if they have since been replaced or set aside. */
  async judgmentsOn(questionIds: readonly string[]): Promise<Map<string, PoolJudgment[]>> {
    const { manager, taskId } = this.source;
    const kept = await this.source.serialsOn(questionIds);
    const later = new Set(kept.flatMap(({ serials }) => serials.later));
    const all = [...kept.flatMap(({ serials }) => serials.official), ...later];
    const judgments = all.length > 0 ? await loadJudgmentsBySerial(manager, taskId, questionIds, all) : [];
    const seconded = new Set(kept.flatMap(({ serials }) => serials.seconded ?? []));
    for (const judgment of judgments) {
      judgment.later = later.has(judgment.serial);
      if (seconded.has(judgment.serial)) judgment.seconded = true;
    }
    return groupBy(judgments, ({ item }) => item.question);
  }
}
