import { sum } from '../../../src/evaluation/collections';
import type { QuestionType } from '../../../src/evaluation/model';
import { api, ApiError, type Schemas, unwrap } from '../base/api/client';
import type { QuestionView } from './logic/question-view';
import type { TaskScope } from '../campaigns/scope';

export type Role = 'judge' | 'adjudicator';

export type Work =
  { state: 'work'; view: QuestionView } | { state: 'held' | 'done' | 'ended' | 'excluded' | 'practice' | 'removed' };

/** Someone who lost their role gets one of these answers, by whether they keep another role in the campaign. */
export const isShutOut = (error: unknown): boolean =>
  error instanceof ApiError &&
  (error.status === 404 || (error.status === 403 && !['csrf', 'specialist-needed'].includes(error.code)));

export interface Overview {
  done: number;
  remaining: number;
  secondsPerItem?: number | null;
  /** My labels can be read, and no longer changed. */
  closed?: boolean;
  questions: { id: string; text: string; type: QuestionType; done: number; total: number }[];
}

/** Where the screen gets its work: all that differs between a judge and an adjudicator. */
export interface WorkSource {
  overview(): Promise<Overview>;
  view(question: string): Promise<QuestionView>;
  next(skip: string[]): Promise<Work>;
  /** Leaves what I have not labelled of a question to the others. */
  giveBack?: (question: string) => Promise<unknown>;
  /** Keeps a question that takes longer to read than a lease lasts. */
  hold?: (question: string) => Promise<unknown>;
  /** Tells the organizers that something is wrong with a question. */
  flag?: (question: string, message: string) => Promise<unknown>;
}

const TASK = '/api/campaigns/{campaign}/tasks/{task}';

function judgeView({ items, ...view }: NonNullable<Schemas['Claim']['sheet']>): QuestionView {
  return {
    ...view,
    items: items.map(({ mine, ...item }) => ({ ...item, choice: mine, locked: false, opinions: [], dispute: null })),
  };
}

export function judgeWork(path: TaskScope['path']): WorkSource {
  const QUESTION = `${TASK}/judging/questions/{question}` as const;
  return {
    async overview() {
      const { labelled, questions, ...rest } = await unwrap(api.GET(`${TASK}/judging`, { params: { path } }));
      const lines = questions.map(({ labelled: done, items: total, ...question }) => ({ ...question, done, total }));
      return { ...rest, done: labelled, questions: lines };
    },
    view: (question) => unwrap(api.GET(QUESTION, { params: { path: { ...path, question } } })).then(judgeView),
    async next(skip) {
      const { state, sheet } = await unwrap(api.POST(`${TASK}/judging/claim`, { params: { path }, body: { skip } }));
      return sheet ? { state: 'work', view: judgeView(sheet) } : { state: state === 'work' ? 'done' : state };
    },
    // It is also sent while the page closes.
    giveBack: (question) =>
      unwrap(api.DELETE(`${QUESTION}/lease`, { params: { path: { ...path, question } }, keepalive: true })),
    hold: (question) => unwrap(api.POST(`${QUESTION}/lease`, { params: { path: { ...path, question } } })),
    flag: (question, message) =>
      unwrap(api.POST(`${QUESTION}/flag`, { params: { path: { ...path, question } }, body: { message } })),
  };
}

export function adjudicatorWork(path: TaskScope['path']): WorkSource {
  async function overview(): Promise<Overview> {
    const lines = await unwrap(api.GET(`${TASK}/adjudication`, { params: { path } }));
    return {
      done: sum(lines, ({ adjudicated }) => adjudicated),
      remaining: sum(lines, ({ disputed }) => disputed),
      questions: lines.map(({ adjudicated: done, disputed, ...line }) => ({ ...line, done, total: done + disputed })),
    };
  }

  async function view(question: string): Promise<QuestionView> {
    const params = { path: { ...path, question } };
    const sheet = await unwrap(api.GET(`${TASK}/adjudication/questions/{question}`, { params }));
    const items = sheet.items.map(({ labels, verdict, ...item }) => ({
      ...item,
      choice: verdict && { ...verdict, comment: null },
      sequence: 0,
      locked: verdict !== null && !verdict.adjudicated,
      opinions: labels,
    }));
    return { ...sheet, items };
  }

  async function next(skip: string[]): Promise<Work> {
    const open = (await overview()).questions.find(({ id, done, total }) => done < total && !skip.includes(id));
    return open ? { state: 'work', view: await view(open.id) } : { state: 'done' };
  }

  return { overview, view, next };
}
