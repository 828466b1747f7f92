import { isInKey } from '../../evaluation/answer-match.js';
import { MAX_SHORT_ANSWER_LENGTH } from '../../formats/limits.js';
import { hasErrors } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { KIND_PROBLEMS } from '../messages.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { buildQuestions, MASK } from './build.js';
import { readGraph } from './graph.js';
import { incompleteGroups, isFalseTriple, probeOf, PROBES, roleOf } from './probes.js';
import { score, tables } from './results.js';

const NAMES = PROBES.map(({ name }) => name).join(', ');
const MEANINGS = {
  probe: both(`one of: ${NAMES}`, `l’une de ces valeurs : ${NAMES}`),
  group: both('the name that related facts share', 'le nom que partagent des faits liés'),
  role: both('the fact’s place in its group, from 1', 'la place du fait dans son groupe, à partir de 1'),
  relation: both('the fact’s relation, to break results down by', 'la relation du fait, pour ventiler les résultats'),
};

export const probes = plainKind({
  id: 'probes',
  title: both('Consistency probes', 'Sondes de cohérence'),
  summary: both(
    'Systems fill in the blank of related facts, which shows whether what they know holds together, such as a fact and its reverse.',
    'Les systèmes complètent des faits liés entre eux, ce qui montre si leurs connaissances sont cohérentes, par exemple un fait et sa réciproque.',
  ),
  defaults: { ranks: 5 },
  questionColumns: Object.entries(MEANINGS).map(([name, meaning]) => ({ name, meaning })),
  faultOf(question) {
    const sound = {
      probe: probeOf(question),
      group: question.tags['group'],
      role: Number.isInteger(roleOf(question)) && roleOf(question) >= 1,
    };
    const column = (['probe', 'group', 'role'] as const).find((name) => !sound[name]);
    if (column) return { ...KIND_PROBLEMS['wrong-column-value'](column, MEANINGS[column]), column };
    return question.answers.length === 0
      ? { ...KIND_PROBLEMS['missing-reference'](question.id), column: 'answers' }
      : null;
  },
  notices: incompleteGroups,
  async build([triples, templates]) {
    const graph = await readGraph(triples as Source, templates as Source);
    return { questions: hasErrors(graph.problems) ? [] : buildQuestions(graph), problems: graph.problems };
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
