import type { Localized } from '../../../evaluation/language.js';
import { asVerdicts } from '../../../evaluation/model-labels.js';
import type { Score } from '../../../evaluation/scores.js';
import { type GraderCheck, checkGrader } from '../../../grading/check-grader.js';
import { Grader } from '../../../grading/grader.js';
import { DEFAULT_CHECKED_QUESTIONS } from '../../../grading/limits.js';
import { briefingOf } from '../../../grading/prompt.js';
import { documentsCited, type GivenItem, itemsOfTask } from '../../../grading/run-items.js';
import { headerOf, isOf } from '../../../outputs/workbook/series.js';
import { cliLanguage } from '../../output.js';
import type { InputProblems } from '../inputs.js';
import { openModel } from '../model/session.js';
import type { OpenPackage } from '../package/open-package.js';
import { type Scored, scoreLoaded } from '../scored.js';
import { figure } from '../text-table.js';
import { Labelling } from './label-items.js';
import { drawQuestions, itemTypeIn, readDocuments, readGuidelines } from './material.js';
import type { GraderOptions } from './options.js';
import { jsonEstimate, jsonOf, refuseIfFruitless } from './report.js';

export interface PackageGraderOptions extends GraderOptions {
  checkQuestions?: number;
}

/** The new runs' scores once a model has labelled what has no verdict. */
export interface Graded {
  model: string;
  of(run: string, score: Score): Score | undefined;
  notes: Localized[];
  json: object;
}

/** The new runs' items that have no verdict, and the package's own that have one, on some of its questions. */
function itemsToGrade(opened: OpenPackage, most: number): { open: GivenItem[]; judged: GivenItem[] } {
  const { input } = opened;
  const type = itemTypeIn(opened);
  const own = input.judgments.filter(({ later }) => !later);
  const items = itemsOfTask(type, input);
  const later = new Set(input.runs.filter((run) => run.later).map(({ id }) => id));
  const isNew = ({ context }: GivenItem): boolean => context.responses.some(({ run }) => later.has(run));
  const isOwn = ({ context }: GivenItem): boolean => context.responses.some(({ run }) => !later.has(run));
  const verdicts = type.verdicts(input.setup, input.questions, input.judgments);
  const official = type.verdicts(input.setup, input.questions, own);
  const settled = items.filter((one) => isOwn(one) && official.of(one.item).state === 'settled');
  const withVerdicts = new Set(settled.map(({ item }) => item.question));
  const judgedQuestions = input.questions.filter(({ id }) => withVerdicts.has(id));
  const drawn = new Set(drawQuestions(judgedQuestions, most).map(({ id }) => id));
  return {
    open: items.filter((one) => isNew(one) && verdicts.of(one.item).state !== 'settled'),
    judged: settled.filter(({ item }) => drawn.has(item.question)),
  };
}

function notesOn(check: GraderCheck, model: string, labels: number, open: number, scored: Scored): Localized[] {
  const notes: Localized[] = [
    {
      en: `With ${model}: the verdicts, and that model’s labels on ${labels} of the ${open} items that have none. It is a model’s figure, and replaces no verdict.`,
      fr: `Avec ${model} : les verdicts, et les jugements de ce modèle sur ${labels} des ${open} éléments qui n’en ont pas. C’est le chiffre d’un modèle, qui ne remplace aucun verdict.`,
    },
  ];
  if (check.questions === 0) {
    notes.push({
      en: 'The package has no judged run, so the model’s error is unknown.',
      fr: 'Le paquet n’a aucun run jugé : l’erreur du modèle est inconnue.',
    });
  }
  for (const { title, items, accuracy, cohen_kappa: kappa } of check.agreement) {
    notes.push({
      en: `Against people, on ${items} items of the package (${title.en}): accuracy ${figure(accuracy, 3)}, Cohen’s kappa ${figure(kappa, 2)}.`,
      fr: `Face aux personnes, sur ${items} éléments du paquet (${title.fr}) : exactitude ${figure(accuracy, 3)}, kappa de Cohen ${figure(kappa, 2)}.`,
    });
  }
  for (const one of check.errors) {
    const name = headerOf(scored.scores, one, cliLanguage());
    const mean = figure(one.mean_error, 3);
    const most = figure(one.largest_error, 3);
    const tau = figure(one.tau, 2);
    notes.push({
      en: `${name}: judging the package’s ${one.runs} runs alone, on ${check.questions} questions, it is off by ${mean} on average and ${most} at most (Kendall’s tau ${tau}).`,
      fr: `${name} : jugeant seul les ${one.runs} runs du paquet, sur ${check.questions} questions, il se trompe de ${mean} en moyenne et de ${most} au plus (tau de Kendall ${tau}).`,
    });
  }
  return notes;
}

/** Null with `--estimate`, once it is printed. */
export async function gradeNewRuns(
  opened: OpenPackage,
  options: PackageGraderOptions,
  problems: InputProblems,
): Promise<Graded | null> {
  const client = openModel(options);
  const { model } = client;
  const { input } = opened;
  const type = itemTypeIn(opened);
  const task = { type, setup: input.setup };
  const wanted = itemsToGrade(opened, options.checkQuestions ?? DEFAULT_CHECKED_QUESTIONS);
  const { open } = wanted;
  // With nothing to label, the model has no part in the figure, and its error is not worth paying for.
  const judged = open.length > 0 ? wanted.judged : [];
  const items = [...new Set([...open, ...judged])];

  const corpus = options.corpus === undefined ? opened.documents : await problems.file(options.corpus, 'corpus');
  const documents = await readDocuments(corpus, documentsCited(type, items), problems);
  const briefing = briefingOf(task, await readGuidelines(opened.guidelines, problems), []);
  const grader = new Grader(client, briefing, options.replyTokens);
  const labelling = new Labelling(grader, { task, questions: input.questions, items, documents });
  const { estimate, isConfirmed } = await labelling.confirm(options);
  if (!isConfirmed) {
    problems.print(jsonEstimate(estimate), () => undefined);
    return null;
  }
  await labelling.run(estimate);
  refuseIfFruitless(grader, labelling.unreadable);

  const labels = labelling.labelsOn(open);
  const further = asVerdicts(labels, model).map((judgment) => ({ ...judgment, later: true }));
  const judgments = [...input.judgments, ...further];
  // A ballot that the model did not fill in keeps its figure a range.
  const planned = open.flatMap(({ item }) => (item.runs ? item : []));
  const scored = scoreLoaded({ ...opened, input: { ...input, judgments, planned } });
  const checked = judged.map(({ item }) => item);
  const check = checkGrader(opened.kind, input, checked, asVerdicts(labelling.labelsOn(judged), model));
  const agreement = check.agreement.map(({ title, ...figures }) => figures);
  const nothingOpen = {
    en: 'Every item has a verdict, so the model was not asked.',
    fr: 'Chaque élément a un verdict : le modèle n’a pas été consulté.',
  };
  return {
    model,
    of: (run, score) =>
      scored.scores.runs
        .find(({ id }) => id === run)
        ?.scores.find((one) => isOf(one, score) && one.subset === score.subset),
    notes: open.length > 0 ? notesOn(check, model, labels.length, open.length, scored) : [nothingOpen],
    json: {
      ...jsonOf(grader, labelling.unreadable),
      without_verdict: open.length,
      labelled_without_verdict: labels.length,
      check: { ...check, agreement },
    },
  };
}
