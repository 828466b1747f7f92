// What a grader reads beside the runs: guidelines, examples and documents.
import { type BaseJudgment, CATEGORY_SEPARATOR } from '../../../evaluation/judging.js';
import type { Question } from '../../../evaluation/model.js';
import type { ScoringInput } from '../../../evaluation/scores.js';
import { byFile, pickFromCorpus } from '../../../formats/corpus.js';
import { readText } from '../../../formats/lines.js';
import { ProblemList, reportUnreadable } from '../../../formats/report.js';
import type { Source } from '../../../formats/source.js';
import { PROMPT_LIMITS, type TaughtExample } from '../../../grading/prompt.js';
import { type Documents, type GivenItem, viewOf } from '../../../grading/run-items.js';
import { kindOf } from '../../../kinds/index.js';
import type { ItemType, ShownDocument } from '../../../kinds/item-type.js';
import { knownRuns } from '../../../kinds/judgment-table.js';
import { seededOrder } from '../../../evaluation/seeded-order.js';
import { readJudged } from '../../../kinds/task-files.js';
import { CliRefusal, tell } from '../../output.js';
import type { InputProblems } from '../inputs.js';
import type { Loaded } from '../scored.js';

export function itemTypeIn({ kind }: Pick<Loaded, 'kind'>): ItemType {
  const { itemType } = kindOf(kind);
  if (itemType) return itemType;
  throw new CliRefusal({
    en: `Nobody judges a task of the kind "${kind}", so a model has nothing to label.`,
    fr: `Personne ne juge une tâche du genre « ${kind} » : un modèle n’a rien à y juger.`,
  });
}

/** The same ones each time, and a larger draw holds a smaller one. They stay in their order. */
export function drawQuestions(questions: readonly Question[], count: number): Question[] {
  const asked = questions.filter(({ withdrawn }) => withdrawn === null);
  const drawn = new Set(seededOrder(asked, 'grader', ({ id }) => id).slice(0, count));
  return asked.filter((question) => drawn.has(question));
}

export async function readGuidelines(source: Source | null, problems: InputProblems): Promise<string> {
  if (!source) return '';
  const found = new ProblemList(source.name);
  const text = await readText(source).catch((failure: unknown) => {
    reportUnreadable(failure, found.report);
    return '';
  });
  return problems.accept({ text: text.replaceAll('\0', ''), problems: found.sorted() }).text;
}

/** Reads the corpus once. A document that a package withholds, or that was declared missing, has no text. */
export async function readDocuments(
  corpus: Source | null,
  ids: readonly string[],
  problems: InputProblems,
): Promise<Documents> {
  const documents = new Map<string, ShownDocument>();
  if (!corpus || ids.length === 0) return documents;
  const found = new ProblemList(corpus.name);
  const picking = { wanted: new Set(ids), onDocument: () => undefined };
  for await (const { id, title, text } of pickFromCorpus(corpus, picking, (problem) => found.add(problem))) {
    if (text !== '') documents.set(id, { id, title, text });
  }
  return problems.accept({ documents, problems: byFile(found.sorted()) }).documents;
}

export type Lesson = GivenItem & { judgment: BaseJudgment };

/** The rows of a table of judgments, each with its item as the runs give it. A later row replaces an earlier one. */
export async function readLessons(
  path: string,
  { kind, input }: Pick<Loaded, 'kind' | 'input'>,
  items: readonly GivenItem[],
  problems: InputProblems,
): Promise<Lesson[]> {
  const type = itemTypeIn({ kind });
  const source = await problems.table(path, 'judgments');
  const { judgments } = problems.accept(await readJudged(kindOf(kind), source, { ...input, ...knownRuns(input.runs) }));
  const given = new Map(items.map((one) => [one.id, one]));
  const lessons = new Map<string, Lesson>();
  for (const judgment of judgments) {
    const { item } = judgment;
    const question = questionOf(input, item.question);
    const id = type.identity(item, question);
    const context = given.get(id)?.context ?? { setup: input.setup, question, responses: [] };
    lessons.set(id, { id, item, context, judgment });
  }
  if (lessons.size > PROMPT_LIMITS.examples) {
    tell({
      en: `${source.name}: the model is shown the first ${PROMPT_LIMITS.examples} examples only.`,
      fr: `${source.name} : le modèle ne voit que les ${PROMPT_LIMITS.examples} premiers exemples.`,
    });
  }
  return [...lessons.values()].slice(0, PROMPT_LIMITS.examples);
}

function questionOf({ questions }: ScoringInput, id: string): Question {
  return questions.find((question) => question.id === id) as Question;
}

export function exampleOf(type: ItemType, lesson: Lesson, documents: Documents): TaughtExample {
  const { item, context, judgment } = lesson;
  const view = viewOf(type, lesson, documents);
  if (!view) {
    throw new CliRefusal({
      en: `--examples: no run gives the example on question ${item.question}, or its document is not in the corpus.`,
      fr: `--examples : aucun run ne donne l’exemple de la question ${item.question}, ou son document manque au corpus.`,
    });
  }
  const categories = type.categoriesOf(item, judgment);
  return {
    content: type.exampleOf(view.shown, context.question, view.documents),
    label: type
      .scalesOf(view.shown, context.setup.rules)
      .map(({ id }) => categories.get(id))
      .join(CATEGORY_SEPARATOR),
    explanation: judgment.comment ?? null,
  };
}
