import type { JudgedQuestion } from '../../evaluation/judged-task.js';
import type { RunResponse, Unit } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { ContestedVerdict, ItemType } from '../../kinds/item-type.js';
import type { PartVerdict } from '../../kinds/kind-results.js';
import type { AppealState, JudgedLine } from '../task-results.js';
import type { AppealRow } from './appeals.store.js';

type Response = Omit<RunResponse, 'score'> & { run: string };

type MarkedPart = PartVerdict & { appeal?: AppealState };

/** Tells what can be contested on one published question. */
export class Contestable {
  constructor(
    private readonly type: ItemType,
    private readonly published: JudgedQuestion,
    private readonly setup: TaskSetup,
  ) {}

  /** The verdict on the response as a whole if it has one, or else on that unit. */
  verdictOn(response: Response, unit: Unit | null, label: string | null): ContestedVerdict | null {
    const on = (part: Unit | null): ContestedVerdict | null =>
      this.type.contested({ ...response, unit: part, part: undefined, label }, this.published, this.setup);
    return on(null) ?? on(unit);
  }

  verdictOnPart(response: Response, { id, label }: PartVerdict): ContestedVerdict | null {
    return this.type.contested({ ...response, unit: null, part: id, label }, this.published, this.setup);
  }

  /** Marks each verdict of a line with what its team can do, or has done. `appeals` are those that rule out another. */
  marked(line: JudgedLine, response: Response, appeals: readonly AppealRow[]): JudgedLine {
    if (line.parts) return { ...line, parts: line.parts.map((part) => this.markedPart(part, response, appeals)) };
    const stateOf = (verdict: ContestedVerdict | null, repeats = false): AppealState | undefined => {
      if (!verdict) return undefined;
      const subject = this.subjectOf(verdict);
      const filed = appeals.find((one) => {
        if (one.question !== line.question) return false;
        const theirs = this.verdictOn({ ...one, run: one.run.id }, one.unit, one.contested);
        return theirs !== null && this.subjectOf(theirs) === subject;
      });
      if (filed) return filed.decision ? 'decided' : 'waiting';
      return verdict.mayImprove || repeats ? 'possible' : undefined;
    };
    const whole = this.verdictOn(response, null, null);
    if (whole) return { ...line, judged: { label: whole.label, appeal: stateOf(whole) } };
    const verdicts = line.verdicts.map((one) => ({
      ...one,
      appeal: stateOf(this.verdictOn(response, one.unit, one.label), one.repeats),
    }));
    return { ...line, verdicts };
  }

  private markedPart(part: PartVerdict, response: Response, appeals: readonly AppealRow[]): MarkedPart {
    // The team's other runs may give the same sentence or the same document, at another place.
    const isSame = ({ question, scale, document, passage, answer, part: id }: AppealRow): boolean =>
      question === response.question &&
      scale === part.scale &&
      document === part.document &&
      passage === part.statement &&
      (document !== null || (answer === response.answer && id === part.id));
    const filed = appeals.find(isSame);
    if (filed) return { ...part, appeal: filed.decision ? 'decided' : 'waiting' };
    return this.verdictOnPart(response, part)?.mayImprove ? { ...part, appeal: 'possible' } : part;
  }

  /** What an appeal on this verdict is about, whichever run gave the response. Null stands for the question's key. */
  private subjectOf({ item }: ContestedVerdict): string | null {
    return item && this.type.identity(item, this.published.question);
  }
}
