import { recordOf } from '../../formats/field/text.js';
import { parseKeepingDigits, parseObject } from '../../formats/json.js';
import { readFilledLines } from '../../formats/lines.js';
import type { Finding } from '../../formats/messages/catalog.js';
import type { Dialect } from '../../formats/table/shape.js';
import { isRecord } from '../../formats/values.js';
import { LONGFORM_PROBLEMS } from './messages.js';

type JsonObject = Record<string, unknown>;

const sentencesIn = (line: JsonObject): unknown => line.answer ?? line.responses;

function topicOf(line: JsonObject): unknown {
  const metadata = isRecord(line.metadata) ? line.metadata : {};
  return line.topic_id ?? line.narrative_id ?? metadata.narrative_id ?? metadata.topic_id ?? '';
}

/** Where a line has references, a citation that is a number is a place among them. `exact` has its numbers as texts. */
function withCitedIds(line: JsonObject, exact: JsonObject, report: (finding: Finding) => void): unknown {
  const typed = sentencesIn(line);
  const sentences = sentencesIn(exact);
  const { references } = exact;
  if (!Array.isArray(typed) || !Array.isArray(sentences) || !Array.isArray(references)) return sentences;
  return typed.map((sentence: unknown, at) => {
    if (!isRecord(sentence) || !Array.isArray(sentence.citations)) return sentences[at];
    const citations = sentence.citations.flatMap((citation: unknown) => {
      if (typeof citation !== 'number') return [citation];
      if (citation in references) return [references[citation]];
      report(LONGFORM_PROBLEMS['citation-out-of-range'](at + 1, String(citation), references.length));
      return [];
    });
    return { text: sentence.text, citations };
  });
}

/** The runs of TREC RAG, from 2024 on, and of TREC's report tracks: one JSON object for each topic. */
export const TREC_RAG_RUN: Dialect = {
  name: 'trec-rag',
  recognises: (head) => /^\s*\{[^\n]*"(topic_id|narrative_id)"\s*:/.test(head),
  async *read(source, report) {
    for await (const line of readFilledLines(source)) {
      const parsed = parseObject(line, report);
      if (parsed === null) continue;
      const exact = parseKeepingDigits(line.text) as JsonObject;
      const answer = withCitedIds(parsed, exact, (finding) => report(finding, line.number, 'answer'));
      const documents = exact.documents == null ? undefined : JSON.stringify(exact.documents);
      yield recordOf(line.number, { question: topicOf(exact), answer, documents });
    }
  },
};
