import { isRange } from '../../evaluation/ranking.js';
import { FEWEST_DRAWS } from '../../evaluation/sampling/estimator.js';
import { drawsOf, settledDraws } from '../../evaluation/sampling/order.js';
import { distinctMissing, useOfModel, WHY_NO_ESTIMATE } from '../../evaluation/sampling/summary.js';
import { isLenient, type RunInput, underModel } from '../../evaluation/scores.js';
import { CAMPAIGN_FILE } from '../../formats/campaign-file.js';
import { type Finding, firstFew, printable } from '../../formats/messages/catalog.js';
import { SAMPLE_PROBLEMS } from '../../formats/messages/sample.js';
import type { Problem } from '../../formats/problem.js';
import { readSample } from '../../formats/sample.js';
import { kindOf } from '../../kinds/index.js';
import { modelValuesOf, NOTHING_JUDGED, SampleScorer, unsettledIn, whyNoSample } from '../../kinds/sampled-scores.js';
import { headerOf } from '../../outputs/workbook/series.js';
import { cliLanguage, CliRefusal, say } from '../output.js';
import type { InputProblems } from './inputs.js';
import type { SampleOptions, Scored } from './scored.js';

interface Sample {
  questions: readonly string[];
  model: string | null;
  seed: string | null;
  /** Where problems are said to be. */
  file: string;
}

const placed = (finding: Finding, file: string, line: number | null = null): Problem => ({
  ...finding,
  file,
  line,
  column: null,
});

/** Gives the ids of the runs, among these, that lack a verdict on a question. */
function openRunsFinder(scored: Scored, runs: readonly RunInput[]): (question: string) => string[] {
  const unsettled = unsettledIn(scored.kind, scored.input, scored.judged);
  for (const { id, byQuestion } of scored.scores.runs) {
    for (const { question } of byQuestion.filter(isRange)) unsettled.get(id)?.add(question);
  }
  return (question) => runs.flatMap(({ id }) => (unsettled.get(id)?.has(question) ? id : []));
}

/** A pool of depth 0 has none, and its scores would then pass the sample off as the whole task. */
function hasItems({ kind, input: { setup }, judged }: Scored): boolean {
  const type = kindOf(kind).itemType;
  return judged.questions.some(({ question }) => {
    const responses = judged.runs.flatMap(({ byQuestion }) => byQuestion.get(question.id) ?? []);
    return responses.some(({ response }) => type?.itemsOf?.(response, question, setup).length);
  });
}

function refuseUnknownModel({ input: { modelLabels = [] } }: Scored, name: string): void {
  const known = [...new Set(modelLabels.map(({ model }) => model))];
  if (known.includes(name)) return;
  const others = known.length === 0 ? '–' : firstFew(known);
  throw new CliRefusal({
    en: `--model: no row of the judgments has the role "model" and the judge "${printable(name)}". Models found: ${others}`,
    fr: `--model : aucune ligne des jugements n’a le rôle « model » et le juge « ${printable(name)} ». Modèles trouvés : ${others}`,
  });
}

async function sampleInFile(
  path: string,
  model: string | null,
  scored: Scored,
  problems: InputProblems,
): Promise<Sample> {
  const misfit =
    whyNoSample({ kind: scored.kind, rules: scored.input.setup.rules }) ?? (hasItems(scored) ? null : NOTHING_JUDGED);
  if (misfit) throw new CliRefusal(`--sample: ${say(misfit)}`);
  if (model !== null) refuseUnknownModel(scored, model);
  const source = await problems.table(path, 'sample');
  const { lines } = problems.accept(await readSample(source, scored.input.questions));
  const openRunsOn = openRunsFinder(scored, scored.input.runs);
  for (const [id, line] of lines) {
    const runs = openRunsOn(id);
    if (runs.length > 0) problems.add([placed(SAMPLE_PROBLEMS['sample-unsettled'](id, runs), source.name, line)]);
  }
  problems.refuseOnErrors();
  return { questions: [...lines.keys()], model, seed: null, file: source.name };
}

/** A package lists its sample, since the runs that it lacks also had a say in it. A folder has the seed alone. */
function sampleOfCampaign(scored: Scored): Sample | null {
  const { drawn, input, judged } = scored;
  const rules = input.setup.rules.sample;
  if (!rules || !drawn) return null;
  const about = { model: rules.model, seed: drawn.seed, file: CAMPAIGN_FILE };
  const asked = judged.questions.map(({ question }) => question);
  const listed = drawn.questions && new Set(drawn.questions);
  if (listed) return { ...about, questions: asked.flatMap(({ id }) => (listed.has(id) ? id : [])) };

  const own = input.runs.filter(({ later }) => !later);
  const openRunsOn = openRunsFinder(scored, own);
  const draws = drawsOf(asked, drawn.seed);
  const settled = settledDraws(draws, new Set(draws.flat().filter((id) => openRunsOn(id).length > 0)));
  return settled === draws.length ? null : { ...about, questions: draws.slice(0, settled).flat() };
}

function estimated(scored: Scored, { questions, model, seed, file }: Sample, problems: InputProblems): Scored {
  const { kind, input, valued, scores } = scored;
  const scorer = new SampleScorer(kind, input.setup, new Set(questions));
  const predicted = model === null ? null : modelValuesOf(kind, underModel(input, model));
  const runs = valued.runs.map(({ id, later = false }) => scorer.estimate(valued, id, predicted, later));
  const missing = distinctMissing(runs);
  const withEstimates = runs.filter((run) => run.scores.some(({ sampled }) => sampled));
  const leftOut = withEstimates.flatMap(({ id, withoutModel }) => (withoutModel ? id : []));

  for (const one of missing.filter(({ measure }) => !isLenient(measure))) {
    const finding = SAMPLE_PROBLEMS['no-estimate'](headerOf(scores, one, cliLanguage()), WHY_NO_ESTIMATE[one.reason]);
    problems.add([placed(finding, file)]);
  }
  if (leftOut.length > 0) problems.add([placed(SAMPLE_PROBLEMS['model-left-out'](model ?? '', leftOut), file)]);
  const size = { questions: questions.length, total: valued.questions.length };
  const said = model === null ? [] : [useOfModel(model)];
  return {
    ...scored,
    scores: { ...scores, runs },
    sample: { ...size, model, seed, withoutModel: leftOut.length, missing },
    ...(questions.length >= FEWEST_DRAWS && { sampledQuestions: questions }),
    modelUse: [...(scored.modelUse ?? []), ...said],
  };
}

/** The same scores with their estimates: from the sample that the options give, or else from the campaign's own. */
export async function withSample(scored: Scored, options: SampleOptions, problems: InputProblems): Promise<Scored> {
  const sample =
    options.sample === undefined
      ? sampleOfCampaign(scored)
      : await sampleInFile(options.sample, options.model ?? null, scored, problems);
  return sample ? estimated(scored, sample, problems) : scored;
}
