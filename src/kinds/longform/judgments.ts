import { textKey } from '../../evaluation/keys.js';
import { recordOf } from '../../formats/field/text.js';
import { parseRecord } from '../../formats/json.js';
import { readFilledLines } from '../../formats/lines.js';
import { TABLE_PROBLEMS } from '../../formats/messages/table.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { Dialect } from '../../formats/table/shape.js';
import { isRecord, parseInteger } from '../../formats/values.js';
import type { GradedItem } from '../graded/item.js';
import { answerIn } from '../graded/read-grades.js';
import type { GradeTable, RowContext } from '../graded/rules.js';
import { LONGFORM_PROBLEMS } from './messages.js';
import { COVERAGE, coverageItem, supportItem } from './parts.js';
import { sentencesOf } from './sentences.js';

/** One line for each run and question. It calls a nugget by its text, and names no judge. */
const NUGGETIZER_ASSIGNMENTS: Dialect = {
  name: 'nuggetizer',
  recognises: (head) => /^\s*\{[^\n]*"nuggets"\s*:\s*\[/.test(head),
  async *read(source, report) {
    for await (const line of readFilledLines(source)) {
      const record = parseRecord(line, report);
      if (record === null) continue;
      const { qid: question = '', run_id: run = '', nuggets } = record;
      if (!Array.isArray(nuggets)) report(TABLE_PROBLEMS['missing-value']('nuggets'), line.number, 'nuggets');
      for (const nugget of Array.isArray(nuggets) ? (nuggets as unknown[]) : []) {
        const { text = '', assignment = '' } = isRecord(nugget) ? nugget : {};
        yield recordOf(line.number, { question, run, nugget_text: text, label: assignment });
      }
    }
  },
};

/** With both an id and a text, the row says which wording was judged, even if the nugget has another now. */
function coverageItems(row: Row, context: RowContext): GradedItem[] {
  const { id: question, nuggets = [] } = context.question;
  const answer = answerIn(row, context);
  const id = row.id('nugget');
  const text = row.text('nugget_text');
  if (answer === null) return [];
  if (id !== null && text !== null) return [coverageItem(question, answer, { id, text })];
  const named = nuggets.filter((nugget) => (text === null ? nugget.id === id : textKey(nugget.text) === textKey(text)));
  if (named.length === 0) {
    const ids = nuggets.map((nugget) => nugget.id);
    row.report(LONGFORM_PROBLEMS['unknown-nugget'](id ?? text ?? '', question, ids), 'nugget');
  }
  return named.map((nugget) => coverageItem(question, answer, nugget));
}

function supportItemIn(row: Row, { question, response }: RowContext): GradedItem | null {
  const document = row.requiredId('document');
  const text = row.text('sentence_text');
  if (document === null) return null;
  if (text !== null) return supportItem(question.id, text, document);
  if (!response) return row.report(TABLE_PROBLEMS['missing-value']('run'), 'run');

  const written = row.text('sentence') ?? '';
  const number = parseInteger(written) ?? 0;
  const sentences = sentencesOf(response);
  const sentence = sentences[number - 1];
  if (!sentence) return row.report(LONGFORM_PROBLEMS['unknown-sentence'](written, sentences.length), 'sentence');
  if (sentence.citations.includes(document)) return supportItem(question.id, sentence.text, document);
  return row.report(LONGFORM_PROBLEMS['document-not-cited'](number, document, sentence.citations), 'document');
}

const hasAny = (row: Row, ...columns: string[]): boolean => columns.some((column) => row.text(column) !== null);

export const JUDGMENTS: GradeTable = {
  columns: ['question', 'run', 'nugget', 'sentence', 'document', 'judge', 'label'],
  ownColumns: ['nugget', 'nugget_text', 'answer_digest', 'sentence', 'sentence_text', 'document'],
  dialects: [NUGGETIZER_ASSIGNMENTS],
  synonyms: vocabulary({ nugget: 'nugget id, pépite', sentence: 'sentence number, phrase', label: 'assignment' }),
  gradeWords: vocabulary({
    full: 'support, full support, complet, complète, total, totale',
    partial: 'partial support, partiel, partielle',
    none: 'not support, no support, aucun, aucune, absent',
  }),
  standsAlone: (row) => hasAny(row, 'answer_digest', 'sentence_text'),
  itemsIn(row, context) {
    const isCoverage = hasAny(row, 'nugget', 'nugget_text');
    if (isCoverage === hasAny(row, 'sentence', 'sentence_text')) {
      return row.report(LONGFORM_PROBLEMS['nugget-or-sentence']()) ?? [];
    }
    return isCoverage ? coverageItems(row, context) : [supportItemIn(row, context) ?? []].flat();
  },
  cellsOf: ({ scale, answer, document, part, wording }) => ({
    nugget: part,
    nugget_text: scale === COVERAGE.id ? wording : null,
    answer_digest: answer,
    sentence_text: scale === COVERAGE.id ? null : wording,
    document,
  }),
};
