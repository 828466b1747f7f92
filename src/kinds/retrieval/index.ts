import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import { isRelevant } from '../../evaluation/retrieval/measures.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { MAX_RUN_LINES } from '../../formats/limits.js';
import type { Read } from '../../formats/problem.js';
import { described, freeText } from '../fields.js';
import { gradedItems } from '../graded/graded-items.js';
import { gradedKind } from '../graded/graded-kind.js';
import type { GradedItem } from '../graded/item.js';
import type { GradedResponse } from '../graded/judge.js';
import { readGrades } from '../graded/read-grades.js';
import { gradedResults } from '../graded/results.js';
import type { ItemContext } from '../item-type.js';
import type { TableContext } from '../judgment-table.js';
import type { LooseFiles, TaskKind } from '../kind.js';
import type { KindResults } from '../kind-results.js';
import { QUESTION_COLUMN } from '../run-lines.js';
import { checkRun } from './check-run.js';
import { graded } from './graded.js';
import { gradeOf, judge } from './judge.js';
import { score } from './score.js';
import { poolDepth, SETTINGS } from './settings.js';
import { qrelsOf } from './trec-files.js';
import { valueOf } from './value.js';

const RESPONSE = z.object({
  question: QUESTION_COLUMN,
  document: freeText('The document’s id.', 'L’identifiant du document.'),
  rank: freeText(
    'From 1, best first. Without it, the scores give the order, or else the file does.',
    'À partir de 1, le meilleur d’abord. À défaut, l’ordre est celui des scores, ou sinon celui du fichier.',
  ),
  score: freeText(
    'Optional. The higher, the better. TREC’s lines, “topic Q0 document rank score tag”, are also read as they are.',
    'Facultatif. Le plus élevé est le meilleur. Les lignes de TREC, « topic Q0 document rang score nom », sont aussi lues telles quelles.',
  ),
});

const MOST_DOCUMENTS = described(z.int().min(1).max(MAX_RUN_LINES), {
  type: 'count',
  least: 1,
  title: both('Most documents for a question', 'Nombre maximal de documents par question'),
  section: { title: both('Runs', 'Runs') },
});

const PROVISIONAL = both(
  'Some pooled documents have no verdict yet, and count as not relevant. A verdict can raise a score, or lower it by finding a relevant document that the run lacks.',
  'Des documents du pool n’ont pas encore de verdict, et comptent comme non pertinents. Un verdict peut élever un score, ou l’abaisser en révélant un document pertinent qui manque au run.',
);

/** A run's page lists the ranks that nDCG@10 looks at, however shallow the pool. */
const LISTED_RANKS = 10;

const items = gradedItems(graded);
const shared = gradedResults(graded);

const results: KindResults = {
  ...shared,
  layout: (scored) => ({ ...shared.layout(scored), provisional: PROVISIONAL }),
  isListed: (judged: GradedResponse, setup) =>
    judged.response.rank <= Math.max(poolDepth(setup), LISTED_RANKS) || isRelevant(gradeOf(judged) ?? 0),
};

/** A team may appeal against an imported verdict, on a document that no run put in the pool. */
function withItsResponse({ question, document }: GradedItem, context: ItemContext): ItemContext {
  const blank = { rank: 1, nil: false, answer: null, passage: null, score: null, run: '', items: [] };
  return context.responses.length > 0 ? context : { ...context, responses: [{ ...blank, question, document }] };
}

/** Offline, judges' names or a sample show that there is a pool. Otherwise qrels are taken as complete. */
async function setupFromFiles(context: TableContext, files: LooseFiles): Read<{ setup: TaskSetup }> {
  const { setup } = context;
  const { judgments = [] } = files.judgments ? await readGrades(graded, files.judgments, context) : {};
  const isPooled = files.isSample === true || judgments.some(({ role }) => role !== 'verdict');
  return { setup: { ...setup, hasDocuments: setup.hasDocuments || isPooled }, problems: [] };
}

const kind = gradedKind({
  id: 'retrieval',
  title: both('Document retrieval', 'Recherche de documents'),
  summary: both(
    'Systems rank documents for each question. Judges grade the top of the rankings, or existing qrels give the grades.',
    'Les systèmes classent des documents pour chaque question. Des juges notent la tête des classements, ou des qrels existants donnent les notes.',
  ),
  settings: SETTINGS,
  graded,
  ranks: 1000,
  response: () => RESPONSE,
  checkRun,
  sampleRun: () => 'question\trank\tdocument\tscore\nSAMPLE-1\t1\tDOC-7\t12.5\nSAMPLE-1\t2\tDOC-3\t9.1\n',
  setupFromFiles,
  itemType: {
    ...items,
    hasOwnDepth: true,
    show: (item: GradedItem & { id: string }, context, documents) =>
      items.show(item, withItsResponse(item, context), documents),
    table: { ...items.table, qrelsOf },
  },
  judge,
  valueOf,
  score,
  scoreUnit: 'document',
  results,
});

/** Rankings of documents, pooled and graded as in TREC's ad hoc tracks. */
export const retrieval: TaskKind = {
  ...kind,
  rules: kind.rules.extend({ maxAnswers: z.object({ factual: MOST_DOCUMENTS }) }),
};
