import { sum } from '../../../src/evaluation/collections';
import type { QuestionType } from '../../../src/evaluation/model';
import { api, ApiError, type Schemas, unwrap } from '../base/api/client';
import type { QuestionView } from './logic/question-view';

export interface TaskPath {
  campaign: string;
  task: string;
}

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
  role: 'judge' | 'adjudicator';
  overview(path: TaskPath): Promise<Overview>;
  view(path: TaskPath, question: string): Promise<QuestionView>;
  next(path: TaskPath, skip: string[]): Promise<Work>;
  /** Leaves what I have not labelled of a question to the others. */
  giveBack?: (path: TaskPath, question: string) => Promise<void>;
  /** Keeps a question that takes longer to read than a lease lasts. */
  hold?: (path: TaskPath, question: string) => Promise<void>;
  /** Tells the organizers that something is wrong with a question. */
  flag?: (path: TaskPath, question: string, message: string) => Promise<void>;
}

const TASK = '/api/campaigns/{campaign}/tasks/{task}';

function judgeView({ items, ...view }: NonNullable<Schemas['Claim']['sheet']>): QuestionView {
  return {
    ...view,
    items: items.map(({ mine, ...item }) => ({
      ...item,
      choice: mine,
      locked: false,
      opinions: [],
      dispute: null,
    })),
  };
}

export const judgeWork: WorkSource = {
  role: 'judge',
  async overview(path) {
    const { labelled, questions, ...rest } = await unwrap(api.GET(`${TASK}/judging`, { params: { path } }));
    const lines = questions.map(({ labelled: done, items: total, ...question }) => ({ ...question, done, total }));
    return { ...rest, done: labelled, questions: lines };
  },
  async view(path, question) {
    const params = { path: { ...path, question } };
    return judgeView(await unwrap(api.GET(`${TASK}/judging/questions/{question}`, { params })));
  },
  async next(path, skip) {
    const { state, sheet: view } = await unwrap(
      api.POST(`${TASK}/judging/claim`, { params: { path }, body: { skip } }),
    );
    return view ? { state: 'work', view: judgeView(view) } : { state: state === 'work' ? 'done' : state };
  },
  async giveBack(path, question) {
    // It is also sent while the page closes.
    const options = { params: { path: { ...path, question } }, keepalive: true };
    await unwrap(api.DELETE(`${TASK}/judging/questions/{question}/lease`, options));
  },
  async hold(path, question) {
    await unwrap(api.POST(`${TASK}/judging/questions/{question}/lease`, { params: { path: { ...path, question } } }));
  },
  async flag(path, question, message) {
    const params = { path: { ...path, question } };
    await unwrap(api.POST(`${TASK}/judging/questions/{question}/flag`, { params, body: { message } }));
  },
};

export const adjudicatorWork: WorkSource = {
  role: 'adjudicator',
  async overview(path) {
    const lines = await unwrap(api.GET(`${TASK}/adjudication`, { params: { path } }));
    return {
      done: sum(lines, ({ adjudicated }) => adjudicated),
      remaining: sum(lines, ({ disputed }) => disputed),
      questions: lines.map(({ adjudicated: done, disputed, ...line }) => ({ ...line, done, total: done + disputed })),
    };
  },
  async view(path, question) {
    const params = { path: { ...path, question } };
    const { items, ...view } = await unwrap(api.GET(`${TASK}/adjudication/questions/{question}`, { params }));
    return {
      ...view,
      items: items.map(({ labels, verdict, ...item }) => ({
        ...item,
        choice: verdict && { ...verdict, comment: null },
        sequence: 0,
        locked: verdict !== null && !verdict.adjudicated,
        opinions: labels,
      })),
    };
  },
  async next(path, skip) {
    const { questions } = await adjudicatorWork.overview(path);
    const open = questions.find(({ id, done, total }) => done < total && !skip.includes(id));
    return open ? { state: 'work', view: await adjudicatorWork.view(path, open.id) } : { state: 'done' };
  },
};
