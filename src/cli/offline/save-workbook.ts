import { rename, rm, writeFile } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Language } from '../../evaluation/language.js';
import type { ScoringInput, TaskScores } from '../../evaluation/scores.js';
import { type ResultsReport, writeResultsWorkbook } from '../../formats/workbook/results-workbook.js';
import { cannotWrite } from './file-failure.js';

/** Writes beside the target and then renames, so that a failure leaves no half-written workbook. */
export async function saveWorkbook(
  path: string,
  input: ScoringInput,
  scored: TaskScores,
  language: Language,
): Promise<void> {
  const output = new PassThrough();
  const [bytes] = await Promise.all([buffer(output), writeResultsWorkbook(reportOf(input, scored), language, output)]);
  const draft = `${path}.${process.pid}.part`;
  try {
    await writeFile(draft, bytes);
    await rename(draft, path);
  } catch (failure) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw cannotWrite(path, failure);
  }
}

function reportOf({ setup, questions }: ScoringInput, { runs, alwaysYes }: TaskScores): ResultsReport {
  const today = new Date().toISOString().slice(0, 10);
  const { judges, resolve, matching } = setup.rules.judging;
  const rules = `--judges ${judges} --resolve ${resolve} --matching ${matching}`;
  return {
    title: 'Palmares',
    provenance: { en: `Scored offline on ${today} (${rules})`, fr: `Évalué hors ligne le ${today} (${rules})` },
    tasks: [
      {
        id: 'qa',
        credit: setup.rules.credit,
        units: setup.rules.units,
        questions: questions.filter(({ withdrawn }) => withdrawn === null),
        runs: runs.map(({ id, scores, byQuestion }) => ({ name: id, team: null, scores, byQuestion })),
        alwaysYes,
      },
    ],
  };
}
