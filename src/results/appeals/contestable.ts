import type { JudgedQuestion } from '../../evaluation/judged-task.js';
import type { BaseItem } from '../../evaluation/judging.js';
import type { Unit } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { ItemType } from '../../kinds/item-type.js';
import type { AppealState, JudgedLine } from '../task-results.js';
import type { AppealRow } from './appeals.store.js';

type Response = Pick<JudgedLine, 'question' | 'rank' | 'nil' | 'document' | 'answer' | 'passage'> & { run: string };

/** Tells what can be contested on one published question. */
export class Contestable {
  constructor(
    private readonly type: ItemType,
    private readonly published: JudgedQuestion,
    private readonly setup: TaskSetup,
  ) {}

  /** The verdict on the response as a whole if it has one, or else on that unit. */
  verdictOn(response: Response, unit: Unit | null, label: string | null): { item: BaseItem; label: string } | null {
    const on = (part: Unit | null): ReturnType<ItemType['contested']> =>
      this.type.contested({ ...response, unit: part, label }, this.published, this.setup);
    return on(null) ?? on(unit);
  }

  /** Marks each verdict of a line with what its team can do, or has done. `appeals` are those that rule out another. */
  marked(line: JudgedLine, run: string, appeals: readonly AppealRow[]): JudgedLine {
    const response = { ...line, run };
    const stateOf = (unit: Unit | null, label: string | null, mayGain: boolean): AppealState | undefined => {
      const subject = label === null ? null : this.subjectOf(response, unit, label);
      if (subject === null) return undefined;
      const filed = appeals.find(
        (one) =>
          one.question === line.question &&
          this.subjectOf({ ...one, run: one.run.id }, one.unit, one.contested) === subject,
      );
      if (filed) return filed.decision ? 'decided' : 'waiting';
      return mayGain ? 'possible' : undefined;
    };
    const whole = this.verdictOn(response, null, null);
    if (whole) return { ...line, judged: { label: whole.label, appeal: stateOf(null, whole.label, true) } };
    const verdicts = line.verdicts.map((one) => ({
      ...one,
      appeal: stateOf(one.unit, one.label, one.label !== 'correct' || one.repeats),
    }));
    return { ...line, verdicts };
  }

  /** What an appeal on this response would be about, whichever run gave it. Null if the task no longer judges it. */
  private subjectOf(response: Response, unit: Unit | null, label: string): string | null {
    if (response.nil && this.type.itemsOf) return `NIL ${response.question}`;
    const item = this.verdictOn(response, unit, label)?.item;
    return item ? this.type.identity(item, this.published.question) : null;
  }
}
