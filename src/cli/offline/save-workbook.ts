import type { Language } from '../../evaluation/language.js';
import type { Judgment } from '../../evaluation/model.js';
import { diagnoseJudgments, NO_DIAGNOSTICS } from '../../kinds/qa/analysis/diagnostics.js';
import { groupBy } from '../../evaluation/collections.js';
import { measureAgreement } from '../../evaluation/statistics/agreement.js';
import { type ExportedResults, writeResultsWorkbook } from '../../outputs/workbook/results-workbook.js';
import { tablesOf, votesOn } from '../../kinds/index.js';
import { type Scored, significanceIn } from './scored.js';
import { bytesWrittenBy, replaceFile } from './write-file.js';

export async function saveWorkbook(path: string, scored: Scored, language: Language): Promise<void> {
  await replaceFile(path, await bytesWrittenBy((output) => writeResultsWorkbook(reportOf(scored), language, output)));
}

function reportOf(scored: Scored): ExportedResults {
  const { input, judged, scores, teams, id, kind } = scored;
  const { setup } = input;
  const today = new Date().toISOString().slice(0, 10);
  const { judges, resolve, matching } = setup.rules.judging;
  const isLabelled = scores.judging === 'labels';
  const rules = isLabelled ? `--judges ${judges} --resolve ${resolve} --matching ${matching}` : `--kind ${kind}`;
  const questions = judged.questions.map(({ question }) => question);
  const types = new Map(questions.map((question) => [question.id, question.type]));
  const judgments = input.judgments.filter(
    ({ item, later }) => !later && !item.runs && types.has(item.question),
  ) as Judgment[];
  const official = input.runs.filter(({ later }) => !later);
  const task = {
    ...scores,
    id,
    questions,
    credit: setup.rules.credit,
    units: setup.rules.units,
    runs: scores.runs.map((run, index) => ({
      ...run,
      name: run.id,
      team: teams.get(run.id) ?? null,
      ...(input.runs[index]?.later && { standing: 'later' as const }),
    })),
    significance: significanceIn(scored),
    agreement: measureAgreement(judgments, (question) => types.get(question) ?? 'factual', setup.rules.credit),
    judged: { ...judged, setup, judgments: groupBy(judgments, ({ item }) => item.question), showsClasses: true },
    diagnostics: isLabelled ? diagnoseJudgments({ ...input, runs: official, judgments }, teams) : NO_DIAGNOSTICS,
    kindTables: tablesOf(kind, judged, setup),
    votes: votesOn(kind, setup, judged.questions, new Set(input.runs.map((run) => run.id))),
  };
  const provenance = { en: `Scored offline on ${today} (${rules})`, fr: `Évalué hors ligne le ${today} (${rules})` };
  return { title: 'Palmares', provenance, tasks: [task] };
}
