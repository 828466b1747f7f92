import { compareCodePoints, groupBy, groupByKnown } from '../../evaluation/collections.js';
import type { ModelLabel } from '../../evaluation/model-labels.js';
import { LABELS, NIL, type Question } from '../../evaluation/model.js';
import { type NativeForm, type NativeRecord, writeTable } from '../../formats/native.js';
import type { JudgmentTable } from '../judgment-table.js';
import { modelRowsBy } from '../model-rows.js';
import { type AnswersInput, type Item, itemKey, itemKeyer, type ItemVerdict, type Judgment } from './item.js';
import { readJudgments } from './read-judgments.js';
import { judgeResponses } from './scoring/judge-responses.js';
import { deriveVerdicts } from './scoring/verdicts.js';

function rowOf({ item: { question, unit, document, answer, passage }, ...judgment }: Judgment): NativeRecord {
  return {
    question,
    unit,
    document,
    answer,
    passage,
    judge: judgment.judge,
    role: judgment.role,
    label: judgment.label,
    class: judgment.class,
    placed_in: judgment.placedIn,
    referred: judgment.referred || null,
    comment: judgment.comment,
  };
}

export function writeJudgments(
  judgments: readonly Judgment[],
  form: NativeForm = 'jsonl',
  modelLabels: readonly ModelLabel<Item>[] = [],
): string {
  const ofModels = modelRowsBy((own) => (own as Judgment[]).map(rowOf), modelLabels);
  return writeTable([...judgments.map(rowOf), ...ofModels], ['question', 'label'], form);
}

/** By question, then by item. A list's judgments go in their order of arrival, on which its classes depend. */
function inOrder(judgments: readonly Judgment[], questions: readonly Question[]): Judgment[] {
  const keyOf = itemKeyer(questions);
  const byQuestion = groupBy(judgments, ({ item }) => item.question);
  return questions.flatMap(({ id, type }) =>
    (byQuestion.get(id) ?? []).sort((a, b) =>
      type === 'list' ? (a.serial ?? 0) - (b.serial ?? 0) : compareCodePoints(keyOf(a.item), keyOf(b.item)),
    ),
  );
}

/** Such as `usa = USA, United States | canada = Canada`, so that a judge can give an item the class that it has. */
function describeClasses(settled: readonly ItemVerdict[]): string {
  const classes = [...groupByKnown(settled, ({ verdict }) => verdict.class)].map(([name, members]) => {
    const answers = [...new Set(members.flatMap(({ item }) => item.answer ?? []))];
    return answers.length > 0 ? `${name} = ${answers.join(', ')}` : name;
  });
  return classes.join(' | ');
}

/** An answer comes with its passage, which a judge needs and which is no part of the item. */
function unjudgedRows(input: AnswersInput): NativeRecord[] {
  // No label would count.
  if (input.setup.rules.judging.key === 'only') return [];
  const { questions, runs } = judgeResponses(input);
  const rows = new Map<string, NativeRecord>();
  const verdicts = deriveVerdicts(input.setup, input.questions, input.judgments);
  const hasLists = questions.some(({ question }) => question.type === 'list');
  for (const { question } of questions) {
    // The key's own answers reach no judge, who must still be able to put a variant in their class.
    const known = input.setup.rules.judging.key ? question.answers.filter((answer) => answer !== NIL) : [];
    const document = question.source?.document ?? null;
    const ofKey = known
      .map((answer): Item => ({ question: question.id, unit: 'answer', document, answer, passage: null }))
      .map((item) => ({ item, verdict: verdicts.of(item) }));
    const knownClasses = describeClasses([...ofKey, ...verdicts.settledOn(question.id)]);
    for (const { response, units } of runs.flatMap((run) => (run.later && run.byQuestion.get(question.id)) || [])) {
      for (const { item, label } of Object.values(units)) {
        if (item === null || label !== null || rows.has(itemKey(item, question.type))) continue;
        rows.set(itemKey(item, question.type), {
          question: question.id,
          question_text: question.text,
          unit: item.unit,
          document: item.document,
          answer: item.answer,
          passage: response.passage,
          label: '',
          class: '',
          ...(hasLists && { known_classes: knownClasses }),
        });
      }
    }
  }
  return [...rows.values()];
}

export const labelTable: JudgmentTable<Judgment> = {
  columns: ['question', 'unit', 'document', 'answer', 'passage', 'judge', 'label'],
  toFill: { label: LABELS, class: null, judge: null },
  async read(source, context) {
    const checked = await readJudgments(source, context, context);
    // A corpus or a unit may be added to the task later.
    return context.converting ? { ...(await readJudgments(source, null)), problems: checked.problems } : checked;
  },
  write: (judgments, { questions }) => inOrder(judgments, questions).map(rowOf),
  unjudged: unjudgedRows,
};
