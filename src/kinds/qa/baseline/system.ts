import { z } from 'zod';
import { both } from '../../../evaluation/language.js';
import type { System } from '../../../systems/system.js';
import { runBaseline } from './pipeline.js';

export const rules: System = {
  summary: both(
    'Rules and word counts find the answers, with no model.',
    'Des règles et des comptes de mots trouvent les réponses, sans modèle.',
  ),
  gives: ['extract'],
  reads: 'corpus',
  settings: z.object({}),
  start:
    ({ corpus, setup }) =>
    async (question) => {
      const { answers, passages } = await runBaseline([question], corpus, setup);
      return { responses: answers, evidence: [...new Set(passages.map(({ document }) => document))], trace: [] };
    },
};
