import type { Language } from '../evaluation/language.js';
import { aggregatesOf } from '../evaluation/leaderboard.js';
import { describeModelUse } from '../evaluation/model-labels.js';
import type { Score } from '../evaluation/scores.js';
import { isTagSubset } from '../evaluation/subsets.js';
import { layoutOf } from '../kinds/index.js';
import { iso } from '../platform/http/schemas.js';
import type { Changes } from './changes.js';
import type { TaskResultsDto } from './results.dto.js';
import { type Ranking, type RunIdentity, type RunResults, takesAppeals, type Terms } from './task-results.js';

/** Who is looking at a task. */
export interface Reader {
  organizes: boolean;
  teamId: string | null;
  /** Whether the reader's team may open its own runs, which shows the questions and their verdicts. */
  opensOwnRuns: boolean;
  language: Language;
  now: Date;
}

export interface Figures {
  ranking: Ranking;
  /** For live figures, those of the task's latest publication. */
  terms: Terms | null;
  changes: Changes | null;
  live: boolean;
  updating?: boolean;
  /** Frozen figures have them. */
  anonymousWithdrawn?: Ranking['withdrawn'];
}

type Heading = Pick<TaskResultsDto['runs'][number], 'id' | 'name' | 'team' | 'pseudonym' | 'own'>;

/** On fewer questions, a tag's value could quote a question or its answer, and its score would be that question's. */
const FEWEST_QUESTIONS_FOR_A_TAG = 5;

function maskFor({ terms, live }: Figures, reader: Reader): (run: RunIdentity) => boolean {
  const hidesNames = !live && terms?.anonymous === true && !reader.organizes;
  return ({ teamId, baseline }) => hidesNames && !baseline && teamId !== reader.teamId;
}

/** The id under which the reader knows each run. */
export function shownIds(figures: Figures, reader: Reader): Map<string, string> {
  const isMasked = maskFor(figures, reader);
  return new Map(figures.ranking.runs.map((run) => [run.id, isMasked(run) ? (run.pseudonym?.name ?? '') : run.id]));
}

/** The one place that turns stored figures into what a reader may see of them. */
export function showTask(figures: Figures, reader: Reader): TaskResultsDto {
  const { ranking, terms, changes, live } = figures;
  const anonymous = !live && terms?.anonymous === true;
  const hidesNames = anonymous && !reader.organizes;
  const isMasked = maskFor(figures, reader);
  const isShown = ({ subset, questions }: Score): boolean =>
    reader.organizes ||
    !isTagSubset(subset) ||
    questions >= FEWEST_QUESTIONS_FOR_A_TAG ||
    ranking.openTags.some((tag) => subset.startsWith(`${tag}=`));
  // A team could send later runs until their verdicts spelt out the key.
  const isGuarded = ({ standing }: RunResults): boolean => standing === 'later' && !reader.organizes;

  const headingOf = (run: RunIdentity): Heading => {
    const { id, name, team, teamId, pseudonym } = run;
    if (!isMasked(run)) {
      return { id, name, team, own: teamId === reader.teamId, pseudonym: (anonymous && pseudonym?.name) || null };
    }
    if (!pseudonym) throw new Error('A published run has no pseudonym.');
    return { id: pseudonym.name, name: pseudonym.name, team: pseudonym.team, own: false, pseudonym: null };
  };
  // The stored order is that of the names.
  const ordered = <Run extends RunIdentity>(runs: Run[]): Run[] =>
    hidesNames ? runs.toSorted((a, b) => (a.pseudonym?.name ?? '').localeCompare(b.pseudonym?.name ?? '')) : runs;
  const { id, title, rehearsal, kind, judging, units, credit } = ranking;
  const layout = layoutOf(ranking);

  return {
    id,
    title,
    rehearsal,
    kind,
    judging,
    units,
    credit,
    layout,
    alwaysYes: layout.reference?.value ?? null,
    live,
    updating: figures.updating ?? false,
    measures: [...ranking.measures],
    sample: ranking.sample,
    published: terms && {
      ...terms,
      publishedAt: iso(terms.publishedAt),
      appealsUntil: iso(terms.appealsUntil),
      appealsOpen: takesAppeals(terms, reader.now),
    },
    runs: ordered(ranking.runs).map((run) => ({
      ...headingOf(run),
      standing: run.standing,
      uploadedByOrganizer: run.uploadedByOrganizer,
      // A reason is about one team, and can give it away without naming it.
      standingReason: isMasked(run) ? null : run.standingReason,
      uploadReason: isMasked(run) ? null : run.uploadReason,
      scores: isGuarded(run) ? aggregatesOf(run.scores, ranking.measures) : run.scores.filter(isShown),
      detailed: reader.organizes || (run.teamId === reader.teamId && reader.opensOwnRuns && !isGuarded(run)),
    })),
    notices: reader.organizes ? ranking.notices.map((one) => ({ ...one, message: one.message[reader.language] })) : [],
    withdrawn: hidesNames ? (figures.anonymousWithdrawn ?? []) : ranking.withdrawn,
    ruleChanges: ranking.ruleChanges.map(({ what, ...change }) => ({ ...change, message: what[reader.language] })),
    modelUse: describeModelUse(ranking.modelUse, judging !== 'none').map((sentence) => sentence[reader.language]),
    changes: changes && {
      ...changes,
      runs: ordered(changes.runs).map((run) => ({
        ...headingOf(run),
        before: run.before,
        after: run.after,
        scores: run.scores,
      })),
    },
  };
}
