import { groupBy } from '../../evaluation/collections.js';
import type { JudgedQuestion, JudgedTask } from '../../evaluation/judged-task.js';
import { idealOf } from '../../evaluation/retrieval/measures.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import type { GradedJudgment } from '../graded/item.js';
import { type GradedResponse, gradeRuns } from '../graded/judge.js';
import { type GradedVerdicts, gradedVerdicts } from '../graded/verdicts.js';
import { graded } from './graded.js';
import { poolDepth } from './settings.js';

export interface Topic extends JudgedQuestion {
  /** The grades of its relevant documents, highest first, whether or not a run gives them. */
  ideal: number[];
  /** The same for later runs, where documents were judged for them alone. */
  laterIdeal?: number[];
  /** It is in the qrels. */
  hasVerdicts: boolean;
  /** A document of its pool has no verdict yet. */
  isOpen: boolean;
}

/** Null without a verdict. */
export function gradeOf({ grades }: GradedResponse): number | null {
  const label = grades[0]?.[1] ?? null;
  return label === null ? null : Number(label);
}

function gradesByQuestion(verdicts: GradedVerdicts): (question: string) => number[] {
  const items = groupBy(verdicts.items, ({ question }) => question);
  return (question) => (items.get(question) ?? []).flatMap((item) => verdicts.of(item).label ?? []).map(Number);
}

export function judge(input: ScoringInput<GradedJudgment>): JudgedTask<Topic, GradedResponse> {
  const { setup, judgments, before = [] } = input;
  const { questions, runs, verdicts } = gradeRuns(graded, input);
  const gradesOn = gradesByQuestion(verdicts);
  const hasLater = judgments.some(({ later }) => later);
  const laterGradesOn = hasLater ? gradesByQuestion(gradedVerdicts(graded, setup.rules, judgments)) : gradesOn;

  const pooled = runs.filter((_, at) => !input.runs[at]?.later && !input.runs[at]?.disqualified);
  const depth = poolDepth(setup);
  const awaits = (judged: GradedResponse): boolean => judged.response.rank <= depth && gradeOf(judged) === null;
  const wereOpen = new Set((before as Topic[]).flatMap(({ question, isOpen }) => (isOpen ? question.id : [])));

  const topics = questions.map((question): Topic => {
    const { id } = question;
    const grades = gradesOn(id);
    const ideal = idealOf(grades);
    const laterIdeal = idealOf(laterGradesOn(id));
    const isOpen = wereOpen.has(id) || pooled.some(({ byQuestion }) => byQuestion.get(id)?.some(awaits));
    const differs = laterIdeal.join() !== ideal.join();
    return { question, ideal, ...(differs && { laterIdeal }), hasVerdicts: grades.length > 0, isOpen };
  });
  return { questions: topics, runs };
}
