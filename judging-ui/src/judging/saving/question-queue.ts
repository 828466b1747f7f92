import { sum } from '../../../../src/evaluation/collections';
import { isUnreachable } from '../../base/api/error';
import type { Work } from '../work-sources';
import type { QuestionView } from '../logic/question-view';
import { absorb, type HeldQuestion, openItems, questionOf, withLabels } from './held-question';
import type { LabelQueue } from './label-queue';
import type { SavedQuestions } from './saved-questions';
import { Observable } from './observable';

export interface Place {
  question: string;
  row?: string;
}

/** `saving`: nothing came, but that is only sure once the server has every label. */
export type Visit = Work | { state: 'saving' };

export interface QuestionQueueState {
  /** Changes each time that a question is asked for. */
  turn: number;
  /** Absent while it loads, or if it could not. */
  visit?: Visit;
  error: unknown;
  startRow?: string;
}

export interface Source {
  next(skip: string[]): Promise<Work>;
  view(question: string): Promise<QuestionView>;
  /** Lets others have a question that was only taken in advance. */
  giveBack(question: string): void;
}

/** Enough in advance to cover a slow request after short questions, and little enough to leave work for others. */
const ITEMS_AHEAD = 8;
const QUESTIONS_BEHIND = 5;
/** While the judge works, questions taken in advance are asked for again, which renews their leases. */
const RENEW_MS = 60_000;
const LOOK_AGAIN_MS = 15_000;
const TRY_AGAIN_MS = 4000;

/** The question on the screen, those that wait behind it and those just left, so that moving on needs no network. */
export class QuestionQueue extends Observable<QuestionQueueState> {
  /** How many more items have a label than when the screen opened. */
  gained = 0;
  private current: HeldQuestion | null = null;
  private ahead: HeldQuestion[] = [];
  private behind: HeldQuestion[] = [];
  private readonly postponed = new Set<string>();
  private readonly declined = new Set<string>();
  private wanted: Place | null = null;
  private prefetching: Promise<void> | null = null;
  private renewedAt = Date.now();
  private refusals = 0;
  private running = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: Source,
    private readonly queue: LabelQueue,
    private readonly saved: SavedQuestions,
    private readonly questionsAhead: number,
  ) {
    super({ turn: 0, error: null });
  }

  /** Returns what stops it. */
  start(): () => void {
    this.running = true;
    const unsubscribe = this.queue.subscribe(() => this.followQueue());
    return () => {
      this.running = false;
      unsubscribe();
      clearTimeout(this.timer);
      this.giveBack();
    };
  }

  giveBack(): void {
    for (const held of this.ahead.splice(0)) this.source.giveBack(questionOf(held));
  }

  /** Goes to the next question that has work, leaving the current one for later if it is named. */
  next(postponed?: string): void {
    if (postponed !== undefined) this.postponed.add(postponed);
    if (!this.current) this.declined.clear();
    this.leave(null);
    if (!this.showNextAhead()) void this.load();
  }

  /** A question that was given back is not taken again, until the judge runs out of work and looks again. */
  decline(question: string): void {
    this.declined.add(question);
  }

  open(place: Place): void {
    const unfinished = this.current && openItems(this.current) > 0 ? this.current : null;
    this.leave(place);
    if (unfinished) this.ahead.unshift(unfinished);
    // A step back to a row is a key press, which must not wait. A question picked from a list is read afresh.
    const held = place.row === undefined ? undefined : this.find(place.question);
    if (held) this.show(held);
    else void this.load();
  }

  /** Asks again for whatever is missing. */
  resume(): void {
    if (this.current) this.prefetch();
    else void this.load();
  }

  private set(change: Partial<QuestionQueueState>): void {
    this.replace({ ...this.state, ...change });
  }

  private resumeIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.running) this.timer = setTimeout(() => this.resume(), milliseconds);
  }

  private find(question: string): HeldQuestion | undefined {
    return [...this.ahead, ...this.behind].find((held) => questionOf(held) === question);
  }

  private leave(wanted: Place | null): void {
    if (this.current) this.behind = [this.current, ...this.behind].slice(0, QUESTIONS_BEHIND);
    this.current = null;
    this.wanted = wanted;
    clearTimeout(this.timer);
    this.set({ turn: this.state.turn + 1, visit: undefined, error: null, startRow: wanted?.row });
    this.save();
  }

  private show(held: HeldQuestion): void {
    const isOther = (other: HeldQuestion): boolean => questionOf(other) !== questionOf(held);
    this.ahead = this.ahead.filter(isOther);
    this.behind = this.behind.filter(isOther);
    this.current = held;
    this.set({ visit: { state: 'work', view: withLabels(held) }, error: null });
    this.save();
    this.prefetch();
  }

  private showNextAhead(): boolean {
    // Another tab may have finished some.
    this.ahead = this.ahead.filter((held) => openItems(held) > 0 || Object.keys(held.labels).length === 0);
    if (this.ahead[0]) this.show(this.ahead[0]);
    return this.current !== null;
  }

  private save(): void {
    if (this.state.visit || this.behind.length > 0) this.saved.put([this.current ?? [], this.ahead].flat());
  }

  private followQueue(): void {
    const { waiting, refused } = this.queue.snapshot();
    // A refusal may mean that the judge was removed, which the next request for work will tell.
    if (refused.length > this.refusals) this.renewedAt = 0;
    this.refusals = refused.length;
    for (const held of new Set([this.current ?? [], this.ahead, this.behind].flat()))
      this.gained += absorb(held, waiting);
    this.save();
    if (waiting.length > 0) return;
    if (this.state.visit?.state === 'saving') void this.load();
    else if (Date.now() - this.renewedAt > RENEW_MS) this.prefetch();
  }

  /** The queue is read before asking too: a label that is acknowledged meanwhile may be missing from the answer. */
  private async ask(request: () => Promise<Work>): Promise<HeldQuestion | Exclude<Work, { state: 'work' }>> {
    const before = this.queue.snapshot().waiting;
    const work = await request();
    if (work.state !== 'work') return work;
    const held = { view: work.view, labels: {} };
    absorb(held, [...before, ...this.queue.snapshot().waiting]);
    return held;
  }

  /** The server still offers a question whose last labels are on their way: such a one is passed over. */
  private async claim(skip: string[]): Promise<HeldQuestion | Exclude<Visit, { state: 'work' }>> {
    const unsent = new Set(this.queue.snapshot().waiting.map(({ question }) => question));
    const finished = this.behind.filter((held) => unsent.has(questionOf(held)) && openItems(held) === 0);
    for (const passed = [...skip, ...this.declined, ...finished.map(questionOf)]; ;) {
      const found = await this.ask(() => this.source.next(passed));
      if ('state' in found) return unsent.size > 0 && found.state !== 'removed' ? { state: 'saving' } : found;
      if (!unsent.has(questionOf(found)) || openItems(found) > 0) return found;
      passed.push(questionOf(found));
    }
  }

  private async load(): Promise<void> {
    const { wanted, state } = this;
    const isOutdated = (): boolean => !this.running || this.state.turn !== state.turn || this.current !== null;
    try {
      if (!wanted) await this.prefetching;
      if (isOutdated() || (!wanted && this.showNextAhead())) return;
      let found = await (wanted
        ? this.ask(async () => ({ state: 'work', view: await this.source.view(wanted.question) }))
        : this.claim([...this.postponed]));
      if ('state' in found && this.postponed.size > 0) {
        this.postponed.clear();
        found = await this.claim([]);
      }
      if (isOutdated()) return;
      if (!('state' in found)) return this.show(found);
      this.set({ visit: found, error: null });
      this.save();
      if (found.state === 'held') this.resumeIn(LOOK_AGAIN_MS);
      if (found.state === 'saving' && this.queue.snapshot().waiting.length === 0) await this.load();
    } catch (error) {
      if (isOutdated() || (isUnreachable(error) && this.showWithoutNetwork())) return;
      this.set({ visit: undefined, error });
      if (isUnreachable(error)) this.resumeIn(TRY_AGAIN_MS);
    }
  }

  private showWithoutNetwork(): boolean {
    if (this.behind.length === 0) {
      this.ahead = this.saved.take();
      for (const held of this.ahead) absorb(held, this.queue.snapshot().waiting);
    }
    if (!this.wanted) return this.showNextAhead();
    const held = this.find(this.wanted.question);
    if (held) this.show(held);
    return held !== undefined;
  }

  private prefetch(): void {
    if (this.prefetching || !this.running || !this.current) return;
    const isStale = Date.now() - this.renewedAt > RENEW_MS;
    if (!isStale && (this.ahead.length >= this.questionsAhead || sum(this.ahead, openItems) >= ITEMS_AHEAD)) return;
    this.prefetching = this.takeOneMore(this.current, isStale).then(
      (more) => {
        this.prefetching = null;
        if (more) this.prefetch();
      },
      (error: unknown) => {
        this.prefetching = null;
        if (this.current && isUnreachable(error)) this.resumeIn(TRY_AGAIN_MS);
      },
    );
  }

  /** No label on the questions that are loaded would be accepted, so they go. */
  private shutOut(): void {
    this.ahead = [];
    this.leave(null);
    this.set({ visit: { state: 'removed' } });
  }

  /** With `afresh`, the questions ahead are dropped: the server gives back first what the judge still holds. */
  private async takeOneMore(current: HeldQuestion, afresh: boolean): Promise<boolean> {
    const taken = afresh ? [current] : [current, ...this.ahead];
    const found = await this.claim([...taken.map(questionOf), ...this.postponed]);
    if (afresh) {
      this.ahead = [];
      this.renewedAt = Date.now();
    }
    if ('state' in found) {
      if (found.state === 'removed') this.shutOut();
      return this.current !== current;
    }
    const question = questionOf(found);
    // The judge may have reached this very question while the request was out.
    const reached = [this.current ?? [], this.behind.slice(0, this.behind.indexOf(current) + 1)].flat();
    if (!this.running) this.source.giveBack(question);
    else if (![...reached, ...this.ahead].some((held) => questionOf(held) === question)) this.ahead.push(found);
    this.save();
    return true;
  }
}
