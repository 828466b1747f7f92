import { lstat } from 'node:fs/promises';
import { InputProblems } from '../../../cli/offline/inputs.js';
import { questionsOfKind, readLooseFiles } from '../../../cli/offline/kind-input.js';
import { openModel } from '../../../cli/offline/model/session.js';
import type { ReadingOptions } from '../../../cli/offline/reading-options.js';
import { replaceFile } from '../../../cli/offline/write-file.js';
import { CliRefusal, say } from '../../../cli/output.js';
import { groupByKnown } from '../../../evaluation/collections.js';
import { numberedId } from '../../../evaluation/nuggets.js';
import { printable } from '../../../formats/messages/catalog.js';
import { writeTable } from '../../../formats/native.js';
import { DRAFTED_BY, nuggetRecords } from '../../../formats/nuggets.js';
import type { Proposal } from '../draft-nuggets.js';
import { sentencesOf } from '../sentences.js';
import { draft, type DraftOptions } from './draft.js';

export interface OfflineOptions extends DraftOptions, ReadingOptions {
  questions: string;
  nuggets?: string;
  out: string;
}

/** Someone may have reviewed the drafts that are in it. */
async function refuseExisting(path: string): Promise<void> {
  if (!(await lstat(path).catch(() => null))?.isFile()) return;
  throw new CliRefusal({
    en: `${printable(path)} already exists. Choose another name for --out.`,
    fr: `${printable(path)} existe déjà. Choisissez un autre nom pour --out.`,
  });
}

export async function draftOffline(paths: string[], options: OfflineOptions): Promise<void> {
  const { out, model } = options;
  const client = openModel(options);
  if (!options.estimate) await refuseExisting(out);
  const problems = new InputProblems(options);
  const ofKind = { kind: 'longform', nuggets: options.nuggets } as const;
  const questions = await questionsOfKind(options.questions, ofKind, problems);
  const { runs } = await readLooseFiles({ questions, runs: await problems.runs(paths) }, ofKind, problems);
  problems.refuseOnErrors();
  if (!options.json) problems.print({}, () => undefined);

  const answered = runs.flatMap(({ responses }) => responses.filter(({ answer }) => answer !== null));
  const responses = groupByKnown(answered, ({ question }) => question);
  const materials = questions
    .filter(({ nuggets, withdrawn }) => !nuggets && withdrawn === null)
    .map((question) => ({ question, nuggets: [], answers: (responses.get(question.id) ?? []).map(sentencesOf) }));
  const drafts = new Map<string, Proposal[]>();

  async function finish(): Promise<string> {
    const records = questions.flatMap((question) => [
      ...nuggetRecords([question]),
      ...(drafts.get(question.id) ?? []).map((one, place) => ({
        question: question.id,
        nugget: numberedId(place + 1),
        ...one,
        [DRAFTED_BY]: model,
      })),
    ]);
    await replaceFile(out, writeTable(records, [], /\.jsonl$/i.test(out) ? 'jsonl' : 'tsv'));
    return say({
      en: `They are in ${printable(out)}. To accept one, empty its cell in the column "${DRAFTED_BY}". The others count nowhere.`,
      fr: `Elles sont dans ${printable(out)}. Pour en accepter une, videz sa cellule dans la colonne « ${DRAFTED_BY} ». Les autres ne comptent nulle part.`,
    });
  }

  await draft(client, options, { materials, keep: (question, own) => drafts.set(question, own), finish });
}
