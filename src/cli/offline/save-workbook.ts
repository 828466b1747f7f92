import { groupBy } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { describeModelUse, MODEL_USE } from '../../evaluation/model-labels.js';
import { agreementOf } from '../../kinds/agreement.js';
import { exportedJudgments } from '../../kinds/explain.js';
import { kindOf, reliabilityOf, scoredUnitsOf, tablesOf } from '../../kinds/index.js';
import type { ExportedTask } from '../../outputs/workbook/exported-results.js';
import { resultsWorkbook } from '../../outputs/workbook/results-workbook.js';
import { type Scored, significanceIn } from './scored.js';
import { replaceFile } from './write-file.js';

export async function saveWorkbook(path: string, scored: Scored, language: Language): Promise<void> {
  const today = new Date().toISOString().slice(0, 10);
  const { judges, resolve, matching, key, second } = scored.input.setup.rules.judging;
  const byKey = key ? ` --key ${key}` : '';
  const byModel = second ? ` --second ${second}` : '';
  const rules = `--kind ${scored.kind}${byKey}${byModel} --judges ${judges} --resolve ${resolve} --matching ${matching}`;
  const provenance = { en: `Scored offline on ${today} (${rules})`, fr: `Évalué hors ligne le ${today} (${rules})` };
  const remarks = describeModelUse(scored.modelUse, scored.scores.judging !== 'none').map((sentence) => ({
    subject: MODEL_USE[language],
    detail: sentence[language],
  }));
  const exported = { title: 'Palmares', provenance, remarks, tasks: [await taskOf(scored)] };
  await replaceFile(path, await resultsWorkbook(exported, language));
}

async function taskOf(scored: Scored): Promise<ExportedTask> {
  const { input, judged, scores, teams, id } = scored;
  const { setup } = input;
  const kind = kindOf(scored.kind);
  const questions = judged.questions.map(({ question }) => question);
  const judgments = input.judgments.filter(({ later }) => !later);
  const official = { ...input, judgments, runs: input.runs.filter(({ later }) => !later) };
  const opened = {
    kind,
    setup,
    organizes: true,
    shownIds: new Map(input.runs.map((run) => [run.id, run.id])),
  };
  const whole = { ...judged, judgments: groupBy(judgments, ({ item }) => item.question) };
  return {
    ...scores,
    sample: scored.sample,
    id,
    questions,
    units: scoredUnitsOf(scored.kind, setup.rules),
    runs: scores.runs.map((run, index) => ({
      ...run,
      name: run.id,
      team: teams.get(run.id) ?? null,
      standing: input.runs[index]?.later ? 'later' : 'official',
    })),
    byQuestion: (runId) => scores.runs.find((run) => run.id === runId)?.byQuestion ?? [],
    significance: significanceIn(scored),
    agreement: agreementOf(kind, setup.rules, questions, judgments),
    judgments: exportedJudgments(opened, judged.questions, () => [whole]),
    diagnostics: await reliabilityOf(kind.id, official, teams),
    kindTables: tablesOf(kind.id, scored.valued, setup),
  };
}
