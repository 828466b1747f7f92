import type { BaseItem, BaseVerdict, JudgmentRole } from './judging.js';
import type { Localized } from './language.js';
import type { Unit } from './model.js';

export interface ExplainedJudgment {
  role: JudgmentRole;
  judge: string | null;
  /** Null where judgments are averaged. */
  label: string | null;
  /** The judgment in words, from the side of the run that is explained. */
  says: Localized;
  imported: boolean;
  referred: boolean;
  /** With the same label from a model, it makes the verdict. */
  seconded?: true;
  /** What it holds beside its label. For organizers only, like the comment. */
  detail: Localized | null;
  comment: string | null;
}

/** Why one response of a run has its verdict. */
export interface Explanation<Item extends BaseItem = BaseItem, Verdict extends BaseVerdict = BaseVerdict> {
  /** Null when it is about all that the run gave for the question. */
  rank: number | null;
  unit: Unit | null;
  /** Where a response is graded part by part. */
  part?: { id: string; scale: string };
  /** What was judged. Null when the verdict needs no judge: `reason` then says where it comes from. */
  item: Item | null;
  reason: Localized | null;
  /** The other runs that the item shows. */
  against: string[];
  verdict: Verdict;
  /** The judges' own, then the decision that stands over them. */
  judgments: ExplainedJudgment[];
  /** The near-identical items whose verdict it takes. Their texts are for organizers only. */
  borrowedFrom: { text: string | null; judgments: ExplainedJudgment[] }[];
}

/** A column of the sheet of judgments that belongs to one kind. */
export interface ItemColumn {
  title: Localized;
  width: number;
  /** It can tell of other teams' responses. */
  forOrganizers?: true;
  cell(explained: Explanation): string | Localized | null;
}

/** A judged item, with the runs that gave it. */
export interface ExplainedItem extends Explanation {
  question: string;
  verdictTitle: Localized | null;
  runs: string[];
}
