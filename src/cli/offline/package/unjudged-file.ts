import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { groupBy } from '../../../evaluation/collections.js';
import { csvFile, csvLine } from '../../../evaluation/csv.js';
import { itemKey } from '../../../evaluation/keys.js';
import { LABELS } from '../../../evaluation/model.js';
import { deriveVerdicts, type ItemVerdict } from '../../../kinds/qa/scoring/verdicts.js';
import { fileSource } from '../../../formats/disk.js';
import { printable } from '../../../formats/messages/catalog.js';
import { writeTable } from '../../../formats/native.js';
import { ProblemList } from '../../../formats/report.js';
import { readTable } from '../../../formats/table/table.js';
import { kindOf } from '../../../kinds/index.js';
import { TEXT_COLUMNS } from '../../../kinds/ballots/read-votes.js';
import { CliRefusal, say } from '../../output.js';
import type { Scored } from '../scored.js';
import { bytesWrittenBy, replaceFile } from '../write-file.js';
import { isOnNewRun } from './new-runs.js';

type Row = Record<string, string | null>;

const LABEL_COLUMNS = ['question', 'question_text', 'unit', 'document', 'answer', 'passage', 'label', 'class'];
const TO_FILL = ['label', 'class', 'judge', 'choice', 'tag'];
const WIDTHS: Record<string, number> = {
  question_text: 44,
  known_classes: 60,
  answer: 28,
  passage: 60,
  text_a: 70,
  text_b: 70,
};

/** Such as `usa = USA, United States | canada = Canada`, so that a judge can give an item the class that it has. */
function describeClasses(settled: readonly ItemVerdict[]): string {
  const classed = settled.filter(({ verdict }) => verdict.class !== null);
  const classes = [...groupBy(classed, ({ verdict }) => verdict.class)].map(([name, members]) => {
    const answers = [...new Set(members.flatMap(({ item }) => item.answer ?? []))];
    return answers.length > 0 ? `${name} = ${answers.join(', ')}` : name;
  });
  return classes.join(' | ');
}

/** An answer comes with its passage, which a judge needs and which is no part of the item. */
function itemRows({ input, judged: { questions, runs } }: Scored): Row[] {
  const rows = new Map<string, Row>();
  const verdicts = deriveVerdicts(input.setup, input.questions, input.judgments);
  const hasLists = questions.some(({ question }) => question.type === 'list');
  for (const { question } of questions) {
    const knownClasses = describeClasses(verdicts.settledOn(question.id));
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

function ballotRows({ kind, input, judged }: Scored): Row[] {
  const rules = kindOf(kind).ballots;
  const open = rules?.plan(input).filter((ballot) => ballot.votes.length === 0 && isOnNewRun(ballot, input)) ?? [];
  return open.flatMap((ballot) => {
    const texts = ballot.runs.map((id, at) => [
      TEXT_COLUMNS[at],
      judged.runs.find((run) => run.id === id)?.byQuestion.get(ballot.question)?.[0]?.response.answer,
    ]);
    const shown = {
      question_text: input.questions.find(({ id }) => id === ballot.question)?.text,
      ...(Object.fromEntries(texts) as Row),
    };
    return rules?.write(ballot, input.setup).map((row) => ({ ...row, ...shown }) as Row) ?? [];
  });
}

async function contentOf(rows: readonly Row[], extension: string): Promise<string | Buffer> {
  const names = rows[0] ? Object.keys(rows[0]) : LABEL_COLUMNS;
  const cells = rows.map((row) => names.map((name) => row[name] || null));
  if (extension === '.csv') return csvFile([names, ...cells].map(csvLine));
  if (extension === '.json') return `${JSON.stringify(rows, null, 1)}\n`;
  const required = names.filter((name) => ['question', 'unit', ...TO_FILL].includes(name));
  if (extension !== '.xlsx') return writeTable(rows, required, extension === '.jsonl' ? 'jsonl' : 'tsv');
  const { writeSheets } = await import('../../../outputs/workbook/write-sheets.js');
  const columns = names.map((header) => ({
    header,
    width: WIDTHS[header] ?? 16,
    wrap: true,
    toFill: TO_FILL.includes(header),
    ...(header === 'label' && { choices: `"${LABELS.join(',')}"` }),
  }));
  return bytesWrittenBy((output) =>
    writeSheets('Palmares', [{ name: 'judgments', columns, frozenColumns: 1, rows: cells }], output),
  );
}

/** Only an earlier such table, in which nobody has written yet, can be replaced. */
async function refuseToLoseWork(path: string): Promise<void> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile() || found.size === 0) return;
  const { complete, columns, rows } = await readTable(
    fileSource(path),
    { columns: ['question', ...TO_FILL], keepsOtherColumns: true },
    new ProblemList(path),
  );
  const isBlank = rows.every((row) => TO_FILL.every((name) => row.text(name) === null));
  if (complete && isBlank && (rows.length === 0 || columns.has('question_text'))) return;
  throw new CliRefusal(
    say({
      en: `${printable(path)} holds labels or other work, which would be lost. Give it to --judgments, and give --unjudged another name.`,
      fr: `${printable(path)} contient des étiquettes ou un autre travail, qui seraient perdus. Donnez-le à --judgments, et donnez un autre nom à --unjudged.`,
    }),
  );
}

/** What the new runs leave to judge, as a judgments table to fill in. Returns its number of rows. */
export async function writeUnjudged(path: string, scored: Scored): Promise<number> {
  await refuseToLoseWork(path);
  const rows = scored.scores.judging === 'ballots' ? ballotRows(scored) : itemRows(scored);
  await replaceFile(path, await contentOf(rows, extname(path).toLowerCase()));
  return rows.length;
}
