import { recordOf, sampleWords } from '../../formats/field/text.js';
import { idsMeantBy, readDocumentRun } from '../../formats/field/trec-document-run.js';
import { scanQrels } from '../../formats/field/trec-qrels.js';
import type { ProblemList } from '../../formats/report.js';
import type { Dialect, TableRecord } from '../../formats/table/shape.js';
import { parseDecimal } from '../../formats/values.js';

/** What the field's tools call these columns. */
export const TOPIC_WORDS = 'query, q id, sujet';
export const DOCUMENT_WORDS = 'corpus id, pid, passage id';

/** The second field: `Q0` or `0`, or in some qrels a subtopic or the round of the judging. */
const ITERATION = /^Q?\d+(\.\d+)?$/i;
const isNumber = (word = ''): boolean => parseDecimal(word) !== null;

/** A table has a header, or other separators. A faulty line must not hide the layout, so most lines decide. */
function isLaidOut(head: string, fits: (words: string[]) => boolean): boolean {
  const lines = sampleWords(head).filter(([first]) => first !== '#');
  const [first = []] = lines;
  const start = head.trimStart();
  const isHeader = /^[^\n]*\t/.test(start) && !/^#/.test(start) && !first.slice(1).some(isNumber);
  return !isHeader && !/^["{[]/.test(start) && lines.length > 0 && lines.filter(fits).length >= lines.length / 2;
}

/** A topic's id may hold spaces, which TREC's layout writes as `%20`. */
const topicIn = (field: string): string => idsMeantBy(field).at(-1) ?? field;

const isRunLine = (words: string[]): boolean =>
  /^Q?0$/i.test(words[1] ?? '') ? words.length >= 4 : words.length >= 6 && words.slice(3, 5).every(isNumber);

/** `topic Q0 document rank score tag`. Each topic's lines come in trec_eval's order, with the ranks that it gives. */
export function documentRunDialect(problems: ProblemList): Dialect {
  return {
    name: 'trec-document-run',
    recognises: (head) => isLaidOut(head, isRunLine),
    async *read(source) {
      for (const [topic, ranking] of await readDocumentRun(source, problems)) {
        const question = topicIn(topic);
        // They have been reported.
        const repeats = new Set(ranking.repeats.map(({ line }) => line));
        const lines = ranking.best(ranking.length).filter(({ line }) => !repeats.has(line));
        for (const [at, { id, score, line }] of lines.entries()) {
          yield recordOf(line, { question, document: id, rank: at + 1, score });
        }
      }
    },
  };
}

/** `topic 0 document grade`. Each line is a verdict. */
export const QRELS: Dialect = {
  name: 'trec-qrels',
  recognises: (head) => isLaidOut(head, (words) => words.length >= 4 && ITERATION.test(words[1] ?? '')),
  async *read(source, report) {
    const records: TableRecord[] = [];
    await scanQrels(source, report, (topic, document, label, line) => {
      records.push(recordOf(line, { question: topicIn(topic), document, label }));
    });
    yield* records;
  },
};
