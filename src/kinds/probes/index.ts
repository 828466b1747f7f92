import { z } from 'zod';
import { isInKey } from '../../evaluation/answer-match.js';
import { MAX_SHORT_ANSWER_LENGTH } from '../../formats/limits.js';
import { hasErrors, type Read } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { buildQuestions, MASK } from './build.js';
import { readGraph } from './graph.js';
import { incompleteGroups, isFalseTriple, probeOf, PROBES } from './probes.js';
import { score, tables } from './results.js';
import type { Question } from '../../evaluation/model.js';
import { QUESTION_PROBLEMS } from '../../formats/messages/records.js';
import { cells, freeText } from '../fields.js';

const NAMES = PROBES.map(({ name }) => name).join(', ');
const NO_GROUP = both(
  'These facts make no group for any probe. Give facts that share entities, or give the relations a property or an inverse.',
  'Ces faits ne forment de groupe pour aucune sonde. Donnez des faits qui partagent des entités, ou donnez aux relations une propriété ou un inverse.',
);

async function questionsFrom(triples: Source, templates: Source): Read<{ questions: Question[] }> {
  const graph = await readGraph(triples, templates);
  if (hasErrors(graph.problems)) return { questions: [], problems: graph.problems };
  const questions = buildQuestions(graph);
  const place = { file: triples.name, line: null, column: null };
  const none = { ...place, ...QUESTION_PROBLEMS['no-questions'](), message: NO_GROUP };
  return { questions, problems: questions.length > 0 ? graph.problems : [...graph.problems, none] };
}

export const probes = plainKind({
  id: 'probes',
  title: both('Consistency probes', 'Sondes de cohérence'),
  summary: both(
    'Systems fill in the blank of related facts, which shows whether what they know holds together, such as a fact and its reverse.',
    'Les systèmes complètent des faits liés entre eux, ce qui montre si leurs connaissances sont cohérentes, par exemple un fait et sa réciproque.',
  ),
  defaults: { ranks: 5 },
  needsKey: true,
  blank: MASK,
  columns: {
    probe: cells(
      z.string().refine((probe) => probeOf({ tags: { probe } })),
      {
        meaning: both(`one of: ${NAMES}`, `l’une de ces valeurs : ${NAMES}`),
      },
    ),
    group: cells(z.string().min(1), {
      meaning: both('the name that related facts share', 'le nom que partagent des faits liés'),
    }),
    role: cells(z.coerce.number().int().min(1), {
      meaning: both('the fact’s place in its group, from 1', 'la place du fait dans son groupe, à partir de 1'),
    }),
    relation: freeText(
      'the fact’s relation, to break results down by',
      'la relation du fait, pour ventiler les résultats',
    ),
  },
  notices: incompleteGroups,
  questionTables: {
    names: ['triples', 'templates'],
    apply: (_questions, [triples, templates]) => questionsFrom(triples as Source, templates as Source),
  },
  answer: both(
    `A name for the blank, which may be written ${MASK}.`,
    `Un nom pour le blanc, qui peut être noté ${MASK}.`,
  ),
  run: { longestAnswer: MAX_SHORT_ANSWER_LENGTH },
  samples: () => ['Callisto', 'Io'],
  assess({ answer }, question, { language }) {
    const hit = Number(answer !== null && isInKey(answer, question.answers, language));
    // On a false fact, the key holds the one name that is wrong.
    return { figures: { hit }, right: isFalseTriple(question) ? (hit ? false : undefined) : hit === 1 };
  },
  score,
  tables,
});
