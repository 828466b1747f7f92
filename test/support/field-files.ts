import { jsonLines, tsv } from './campaign.js';

const RIVER = 'What is the longest river in France?';
const BENELUX = 'Name the R&D hubs.';
const HUGO = 'Who was Victor Hugo?';
const question = (id: string, type: string, text: string, more = {}) => ({ id, type, text, answers: [], ...more });

export const SQUAD_FILE = JSON.stringify(
  {
    version: 'v2.0',
    data: [
      { title: 'Empty', paragraphs: [{ context: 'Nothing is asked here.', qas: [] }] },
      {
        title: 'Rivers',
        paragraphs: [
          {
            context: 'The Loire is the longest river in France.',
            qas: [
              { id: 'Q1', question: RIVER, answers: [{ text: 'Loire' }, { text: 'The Loire' }, { text: 'Loire' }] },
            ],
          },
          {
            qas: [
              { id: 'Q2', question: HUGO, answers: [], plausible_answers: [{ text: 'Seine' }], is_impossible: true },
            ],
            context: 'The Seine flows through "Paris" {in [France]}.',
          },
        ],
      },
    ],
  },
  null,
  1,
);

const rows = (...values: string[]) => [{ results: { bindings: values.map((value) => ({ uri: { value } })) } }];
const both = (en: string, fr: string) => [
  { language: 'en', string: en },
  { language: 'fr', string: fr },
];
const QALD_IN_FRENCH = [
  question('1', 'yesno', 'Hugo est-il né à Paris ?', { answers: ['no'], answer_type: 'boolean' }),
  question('2', 'list', 'Quels fleuves ?', { answers: ['Loire', 'Seine'], answer_type: 'resource' }),
  question('3', 'factual', 'Quand ?', { answers: ['1802'], answer_type: 'date' }),
];

/** A file, the native records that it means in a French campaign, and its warnings. */
export const QUESTION_FILES: [name: string, file: string, records: object[], warnings: string[]][] = [
  [
    'TREC topics',
    `<top>\n\n<num> Number: 007\n\n<type> Type: factoid\n\n<desc> Description:\nWhat is the longest\nriver in France?\n\n</top>\n<TOP>\n<NUM> Number: 8\n<TYPE> Type: list\n<DESC> Description:\n${BENELUX}\n</TOP>\n`,
    [question('007', 'factual', RIVER), question('8', 'list', BENELUX)],
    [],
  ],
  [
    'Cranfield queries',
    '<?xml version="1.0"?>\r\n<xml>\r\n<top>\r\n<num> 1</num>\r\n<title>\r\nis 2 < 3 in\r\nBesan&ccedil;on .\r\n</title>\r\n</top>\r\n<top><num>4</num><title>why &amp; how</title></top></xml>',
    [question('1', 'factual', 'is 2 < 3 in Besançon .'), question('4', 'factual', 'why & how')],
    ['topic-numbers-skip', 'no-types'],
  ],
  [
    'TREC series',
    `<?xml version="1.0"?>\n<!DOCTYPE trecqa [ <!ELEMENT q (CDATA)> <!-- don't parse --> ]>\n<trecqa><target id = "1" text = "AT&amp;T">\n<qa><q id = "1.10" type="FACTOID">\n When was it founded?\n</q><as><a src="D1">1885</a></as></qa>\n<qa><q id="1.2" type="OTHER">Other</q></qa></target></trecqa>`,
    [
      question('1.10', 'factual', 'AT&T: When was it founded?', { answers: ['1885'], target: 'AT&T' }),
      question('1.2', 'definition', 'AT&T: Other', { target: 'AT&T' }),
    ],
    [],
  ],
  [
    'SQuAD',
    SQUAD_FILE,
    [
      question('Q1', 'factual', RIVER, { answers: ['Loire', 'The Loire'], source: '2-1' }),
      question('Q2', 'factual', HUGO, { answers: ['NIL'], source: '2-2' }),
    ],
    ['no-types'],
  ],
  [
    'QALD in JSON',
    JSON.stringify({
      questions: [
        {
          id: 1,
          answertype: 'boolean',
          question: both('Born?', 'Hugo est-il né à Paris ?'),
          answers: [{ results: {}, boolean: false }],
        },
        {
          id: '2',
          answertype: 'resource',
          question: both('Which?', 'Quels fleuves ?'),
          answers: rows('Loire', 'Seine'),
        },
        { id: '3', answertype: 'date', question: both('When?', 'Quand ?'), answers: rows('1802') },
      ],
    }),
    QALD_IN_FRENCH,
    [],
  ],
  [
    'QALD in XML',
    `<dataset id="d">
<question id="1" answertype="boolean"><string lang="en">Born?</string><string lang="fr">Hugo est-il né à Paris ?</string><answers><answer>false</answer></answers></question>
<question id="2" answertype="resource"><string lang="fr"><![CDATA[Quels fleuves ?]]></string><answers><answer><uri>Loire</uri></answer><answer>Seine</answer></answers></question>
<question id="3" answertype="date"><string lang="fr">Quand ?</string><answers><answer>1802</answer></answers></question>
<question id="4" answertype="date"><string lang="en">When?</string></question>
</dataset>`,
    QALD_IN_FRENCH,
    ['untranslated-questions'],
  ],
  [
    'BEIR queries',
    jsonLines({ _id: 'a', text: RIVER, metadata: { answer: 'Loire' } }, { _id: 2, text: HUGO, metadata: {} }),
    [question('a', 'factual', RIVER, { answers: ['Loire'] }), question('2', 'factual', HUGO)],
    ['no-types'],
  ],
];

export const OPEN_QUESTIONS = tsv(
  ['id', 'type', 'text', 'answers'],
  ['Q1', 'factual', RIVER, ''],
  ['Q2', 'factual', HUGO, ''],
  ['Q3', 'factual', 'Who is the king of Mars?', 'NIL'],
  ['Q4', 'factual', 'How many live there?', ''],
);

export const TREC_JUDGMENTS =
  'Q1 D1 1 the Loire\nQ1 D1 -1 Seine\nQ2 D3 1 a writer\nQ2 D3 3 a\nQ4 D2 2 100 000 people\nQ4 NIL -1\n';

/** By name, with their MRR. Q1 is right at rank 2 where there are ranks, Q2 at rank 1, Q3 is NIL and Q4 is wrong. */
export const RUN_FILES: Record<string, [file: string, mrr: number]> = {
  plain: [
    'Q1 sys D1 Seine\nQ1  sys\tD1   the Loire\nQ2 sys D3 a writer\nQ3 sys NIL\nQ4 sys D2 100 000 people\n',
    2.5 / 4,
  ],
  ranked: [
    'Q1 Q0 D1 2 0.9 sys the Loire\nQ1 Q0 D1 1 0.1 sys Seine\nQ2 Q0 D3 1 1e-3 sys a writer\nQ3 Q0 NIL 1 0 sys NIL\nQ4 Q0 D2 1 -4 sys 100 000 people\n',
    2.5 / 4,
  ],
  map: [JSON.stringify({ Q1: 'Seine', Q2: 'a writer', Q3: '', Q4: '100 000 people' }, null, 2), 2 / 4],
  lines: [
    jsonLines(
      { question: 'what is the longest river in france', answer: ['the Loire'], prediction: 'Seine' },
      { question: HUGO, answer: ['a poet'], prediction: 'a writer' },
      { question: 'Who is the king of Mars ?', prediction: 'NIL' },
      { question: 'Q4', prediction: '100 000 people' },
    ),
    2 / 4,
  ],
};
