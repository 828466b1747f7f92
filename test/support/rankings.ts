import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { Random } from '../../src/evaluation/statistics/random.js';
import { trecEval } from './trec-eval.js';

const MEASURES = { map: 'map', mrr: 'recip_rank', 'ndcg@10': 'ndcg_cut.10', 'recall@100': 'recall.100' };

/** By measure, what trec_eval gives for the texts of two files. It prints four decimals. */
export function asTrecEval(folder: string, qrels: string, run: string) {
  writeFileSync(join(folder, 'oracle.qrels'), qrels);
  writeFileSync(join(folder, 'oracle.run'), run);
  const means = trecEval(join(folder, 'oracle.qrels'), join(folder, 'oracle.run'), Object.values(MEASURES));
  return Object.fromEntries(Object.keys(MEASURES).map((name, at) => [name, expect.closeTo(means[at], 3.999)]));
}

export const valuesIn = (scores: { subset: string; measure: string; value: number }[]) =>
  Object.fromEntries(scores.filter(({ subset }) => subset === 'all').map(({ measure, value }) => [measure, value]));

/**
 * Runs with tied scores, in no order, each of which lacks a topic. The qrels have grades from -2 to 4, and documents
 * that no run gives. They have nothing relevant for topic 5, and nothing at all for topic 6.
 */
export function seededRankings(seed: number, runCount: number) {
  const random = new Random(seed);
  const topics = ['1', '2', '3', '4', '5', '6'];
  const documents = Array.from({ length: 180 }, (_, at) => `${['d', 'D', 'é'][at % 3]}${at}`);
  const some = (least: number) => random.shuffled(documents).slice(0, least + random.draw(100));
  const gradeOn = (topic: string) => (topic === '5' ? 0 : [-2, -1, 0, 0, 0, 0, 1, 1, 2, 3, 4][random.draw(11)]);
  const qrels = topics.slice(0, 5).flatMap((topic) => some(30).map((id) => `${topic} 0 ${id} ${gradeOn(topic)}\n`));
  const runs = Array.from({ length: runCount }, (_, at) => {
    const answered = topics.filter((_topic, place) => place !== at % topics.length);
    const lines = answered.flatMap((topic) => some(50).map((id) => `${topic} Q0 ${id} 1 ${random.draw(40) / 8} r\n`));
    return random.shuffled(lines).join('');
  });
  return {
    documents,
    questions: `id\ttext\n${topics.map((id) => `${id}\tTopic ${id}\n`).join('')}`,
    qrels: qrels.join(''),
    runs,
  };
}
