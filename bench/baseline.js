// The baseline system on PIAF, beside a naive system. Usage: node bench/baseline.js PIAF.json [--part tuning|held-out]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { runBaseline } from '../dist/src/kinds/qa/baseline/pipeline.js';
import { withTemporaryCorpus } from '../dist/src/systems/temporary-corpus.js';
import { groupBy } from '../dist/src/evaluation/collections.js';
import { answerTokens } from '../dist/src/evaluation/normalise.js';
import { defaultRules } from '../dist/src/evaluation/rules.js';
import { withoutPhrases } from '../dist/src/search/query.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { part: { type: 'string', default: 'tuning' } },
});
if (positionals.length !== 1 || !['tuning', 'held-out'].includes(values.part)) {
  console.error('Usage: node bench/baseline.js piaf-v1.0.json [--part tuning|held-out]');
  process.exit(2);
}

const partOf = (title) => (createHash('sha256').update(title).digest()[0] % 3 === 0 ? 'tuning' : 'held-out');
const tidy = (text) => text.normalize('NFC').replace(/\s+/g, ' ').trim();

const documents = [];
const keyed = [];
const articles = JSON.parse(readFileSync(positionals[0], 'utf8')).data;
for (const { title, paragraphs } of articles) {
  for (const { context, qas } of paragraphs) {
    const document = `P${documents.length}`;
    documents.push({ id: document, title, text: context });
    if (partOf(title) !== values.part) continue;
    for (const { id, question, answers } of qas) keyed.push({ id, text: question, document, answer: answers[0].text });
  }
}

function overlap(answer, reference) {
  const [given, wanted] = [answer, reference].map((text) => answerTokens(text, 'fr'));
  const left = [...wanted];
  const shared = given.filter((token) => left.includes(token) && left.splice(left.indexOf(token), 1)).length;
  return { f1: shared && (2 * shared) / (given.length + wanted.length), em: +(given.join(' ') === wanted.join(' ')) };
}

function measure(responses) {
  const byQuestion = groupBy(responses, ({ question }) => question);
  const sums = { 'passage MRR': 0, 'answer F1': 0, 'answer EM': 0, 'NIL first': 0 };
  for (const { id, document, answer } of keyed) {
    const lines = byQuestion.get(id) ?? [];
    const right = lines.find((line) => line.document === document && tidy(line.passage).includes(tidy(answer)));
    const { f1, em } = lines[0]?.answer ? overlap(lines[0].answer, answer) : { f1: 0, em: 0 };
    sums['passage MRR'] += right ? 1 / right.rank : 0;
    sums['answer F1'] += f1;
    sums['answer EM'] += em;
    sums['NIL first'] += lines[0]?.nil ? 1 : 0;
  }
  return Object.entries(sums).map(([name, sum]) => [name, sum / keyed.length]);
}

/** The first 250 characters of the search's top five, and their first three words as the answer. */
async function naive(corpus) {
  const responses = [];
  for (const { id: question, text } of keyed) {
    const ids = (await corpus.rank(withoutPhrases(text), 5)).map(({ id }) => id);
    for (const [index, { id: document, text }] of (await corpus.documents(ids)).entries()) {
      const answer = text.split(/\s+/).slice(0, 3).join(' ');
      responses.push({ question, rank: index + 1, document, passage: text.slice(0, 250), answer });
    }
  }
  return responses;
}

await withTemporaryCorpus(documents, 'fr', async (corpus) => {
  const questions = keyed.map(({ id, text }) => ({ id, text, type: 'factual', expectedCount: null }));
  const setup = { rules: defaultRules(true), language: 'fr', hasDocuments: true };
  const ours = measure((await runBaseline(questions, corpus, setup)).answers);
  const theirs = measure(await naive(corpus));
  const count = articles.filter(({ title }) => partOf(title) === values.part).length;
  console.log(`${values.part}: ${count} articles, ${keyed.length} questions, among ${documents.length} paragraphs`);
  for (const [index, [name, value]] of ours.entries()) {
    const other = theirs[index][1];
    const ratio = other > 0 ? `, ratio ${(value / other).toFixed(2)}` : '';
    console.log(`${name}: ${value.toFixed(3)} (naive ${other.toFixed(3)}${ratio})`);
  }
});
