import { NIL } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';

const ANSWERS = {
  en: [
    ['Callisto', 'Callisto is the second largest moon of Jupiter'],
    ['Ganymede', 'Ganymede is larger than Mercury'],
    ['yes', 'Europa is covered in ice'],
  ],
  fr: [
    ['Callisto', 'Callisto est la deuxième lune de Jupiter par la taille'],
    ['Ganymède', 'Ganymède est plus grand que Mercure'],
    ['oui', 'Europe est couverte de glace'],
  ],
} as const;

export function sampleRun({ rules, language, hasDocuments }: TaskSetup): string {
  const samples = ANSWERS[language].map(([answer, passage]) => [answer, passage.slice(0, rules.maxPassage)]);
  const [first = [], second = [], yes = []] = samples;
  const hasPassages = rules.units.includes('passage');
  const line = (question: string, rank: string, document: string, [answer, passage]: readonly string[]): string => {
    const cells = [question, rank, ...(hasDocuments ? [document] : []), answer, ...(hasPassages ? [passage] : [])];
    return `${cells.join('\t')}\n`;
  };
  return [
    line('question', 'rank', 'document', ['answer', 'passage']),
    line('SAMPLE-1', '1', 'SAMPLE-DOC-1', first),
    rules.maxAnswers.factual > 1 ? line('SAMPLE-1', '2', 'SAMPLE-DOC-2', second) : '',
    line('SAMPLE-2', '1', 'SAMPLE-DOC-3', yes),
    line('SAMPLE-3', '1', NIL, [hasDocuments ? '' : NIL, '']),
  ].join('');
}
