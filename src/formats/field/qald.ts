import { yesNoKey } from '../../evaluation/keys.js';
import type { Language } from '../../evaluation/language.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import { type ReportProblem, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import type { Dialect, TableRecord } from '../table/shape.js';
import { isRecord } from '../values.js';
import { hasList, JsonNode } from './json-document.js';
import { recordOf, unwrapped } from './text.js';
import { descendants, hasTags, readElements } from './xml-document.js';

interface QaldQuestion {
  line: number;
  id: unknown;
  answerType: unknown;
  texts: { language: string; text: string }[];
  isBoolean: boolean;
  answers: string[];
}

export function qaldDialects(language: Language): Dialect[] {
  return [
    {
      name: 'qald-json',
      recognises: (head) => hasList(head, 'questions') && hasList(head, 'question') && /"language"\s*:/.test(head),
      read: (source, report) => inLanguage(fromJson(source, report), language, report),
    },
    {
      name: 'qald-xml',
      recognises: (head) => hasTags(head, 'dataset', 'question', 'string'),
      read: (source, report) => inLanguage(fromXml(source), language, report),
    },
  ];
}

async function* inLanguage(
  questions: AsyncIterable<QaldQuestion>,
  language: Language,
  report: ReportProblem,
): AsyncGenerator<TableRecord> {
  const found = new Set<string>();
  const untranslated: string[] = [];
  let kept = 0;
  for await (const { line, id, answerType, texts, isBoolean, answers } of questions) {
    const written = texts.filter(({ text }) => text !== '');
    for (const one of written) found.add(one.language);
    const text = written.find((one) => one.language.toLowerCase().split(/[-_]/)[0] === language)?.text;
    if (text === undefined) {
      untranslated.push(typeof id === 'string' ? id : '?');
      continue;
    }
    kept += 1;
    // `answertype` says "resource" for one answer and for a thousand.
    const type = isBoolean ? 'yesno' : answers.length > 1 || answerType === 'list' ? 'list' : 'factual';
    const known = isBoolean ? answers.map((answer) => yesNoKey(answer) ?? answer) : answers;
    yield recordOf(line, { id: id ?? '', type, text, answers: known, answer_type: answerType });
  }
  if (untranslated.length === 0) return;
  if (kept === 0) throw new Unreadable(FIELD_PROBLEMS['language-not-in-file'](language, [...found]));
  report(FIELD_PROBLEMS['untranslated-questions'](language, untranslated));
}

async function* fromXml(source: Source): AsyncGenerator<QaldQuestion> {
  for await (const question of readElements(source, 'question')) {
    const { id, answertype: answerType } = question.attributes;
    const texts = question.children
      .filter(({ name }) => name === 'string')
      .map(({ attributes, text }) => ({ language: attributes['lang'] ?? 'en', text: unwrapped(text) }));
    // The first editions wrap an answer in <uri>, <number>…, sometimes followed by its label.
    const answers = descendants(question, 'answer').map((answer) => unwrapped((answer.children[0] ?? answer).text));
    yield { line: question.line, id, answerType, texts, answers, isBoolean: answerType === 'boolean' };
  }
}

async function* fromJson(source: Source, report: ReportProblem): AsyncGenerator<QaldQuestion> {
  for (const node of (await JsonNode.read(source, 'QALD')).list('questions')) {
    const question = node.object(report);
    if (question === null) continue;
    const objects = (value: unknown, part: string): Record<string, unknown>[] => {
      if (Array.isArray(value) && value.every(isRecord)) return value;
      throw node.unexpected(part);
    };
    const textOf = (value: unknown, part: string): string => {
      if (typeof value === 'string' || typeof value === 'boolean') return String(value).trim();
      throw node.unexpected(part);
    };
    const texts = objects(question['question'], 'question').map(({ language, string }) => ({
      language: textOf(language, 'language'),
      text: textOf(string ?? '', 'string'),
    }));
    const results = objects(question['answers'] ?? [], 'answers');
    const truths = results.flatMap((result) => result['boolean'] ?? []).map((truth) => textOf(truth, 'boolean'));
    const rows = results.flatMap(({ results: table }) =>
      objects((isRecord(table) ? table['bindings'] : null) ?? [], 'bindings'),
    );
    const values = rows.map((row) =>
      objects(Object.values(row), 'bindings')
        .map(({ value }) => textOf(value, 'value'))
        .join(', '),
    );
    const { id, answertype: answerType } = question;
    const isBoolean = truths.length > 0 || answerType === 'boolean';
    yield { line: node.line, id, answerType, texts, isBoolean, answers: truths.length > 0 ? truths : values };
  }
}
