import { z } from 'zod';
import { defaultRules, type Settings, type TaskRules } from '../../evaluation/rules.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import { type QuestionForm, readQuestions } from '../../formats/questions.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { TaskKind } from '../kind.js';
import { RULES, UNJUDGED_RULES } from '../rules.js';
import { gradedItems } from './graded-items.js';
import type { GradedJudgment } from './item.js';
import { gradeRuns } from './judge.js';
import { gradedResults } from './results.js';
import type { GradedRules } from './rules.js';
import { TOPIC_LINES } from './topics.js';

const TOPICS: QuestionForm = {
  columns: [],
  dialects: [TOPIC_LINES],
  synonyms: vocabulary({ text: 'title, narrative' }),
  faultOf: () => null,
};

export const readTopics: TaskKind['readQuestions'] = (source, { language }) => readQuestions(source, language, TOPICS);

type Required = 'id' | 'title' | 'summary' | 'settings' | 'response' | 'checkRun' | 'sampleRun' | 'valueOf' | 'score';

interface GradedKind extends Pick<TaskKind, Required>, Partial<Omit<TaskKind, Required>> {
  graded: GradedRules;
  /** How many responses a run may give to a question, by default. */
  ranks?: number;
}

/** The rules that an organizer chooses. A kind that resolves disagreements in its own way does not offer the rule. */
function rulesFor({ resolve }: GradedRules): z.ZodObject {
  const judging = RULES.shape.judging.pick({ judges: true, specialists: true, specialistsFor: true, resolve: true });
  return UNJUDGED_RULES.extend({ judging: resolve ? judging.omit({ resolve: true }) : judging });
}

/** A kind whose questions have no type, and whose judges grade parts of the responses. What it gives itself prevails. */
export function gradedKind({ graded, ranks = 1, ...own }: GradedKind): TaskKind {
  return {
    rules: rulesFor(graded),
    presets: [],
    defaultRules(): TaskRules {
      const rules = defaultRules(false);
      const settings = own.settings.parse({}) as Settings;
      return { ...rules, maxAnswers: { ...rules.maxAnswers, factual: ranks }, settings };
    },
    questionTypes: ['factual'],
    countedTypes: [],
    question: z.object({}),
    readQuestions: readTopics,
    faultOf: () => null,
    itemType: gradedItems(graded),
    judge(input: ScoringInput<GradedJudgment>) {
      const { questions: counted, runs } = gradeRuns(graded, input);
      return { questions: counted.map((question) => ({ question })), runs };
    },
    results: gradedResults(graded),
    ...own,
  };
}
