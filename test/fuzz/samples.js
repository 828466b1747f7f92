// One small, valid file of each form, with the reader that takes it.
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import ExcelJS from 'exceljs';
import tar from 'tar-stream';
import yauzl from 'yauzl';
import yazl from 'yazl';

export function zipOf(files, compress = true) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of files)
    zip.addBuffer(Buffer.from(content), name, { compress, mtime: new Date(2020, 0) });
  zip.end();
  return buffer(zip.outputStream);
}

function tarOf(files) {
  const pack = tar.pack();
  for (const [name, content] of files) pack.entry({ name, mtime: new Date(0) }, content);
  pack.finalize();
  return buffer(pack);
}

async function workbookParts(rows) {
  const workbook = Object.assign(new ExcelJS.Workbook(), { created: new Date(0), modified: new Date(0) });
  workbook.addWorksheet('Feuille 1').addRows(rows);
  const bytes = Buffer.from(await workbook.xlsx.writeBuffer());
  return new Promise((resolve) => {
    const parts = [];
    yauzl.fromBuffer(bytes, { lazyEntries: true }, (_, zip) => {
      zip.on('end', () => resolve(parts));
      zip.on('entry', (entry) =>
        zip.openReadStream(entry, async (_, stream) => {
          if (!entry.fileName.endsWith('/')) parts.push([entry.fileName, await buffer(stream)]);
          zip.readEntry();
        }),
      );
      zip.readEntry();
    });
  });
}

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const TABLES = {
  questions: [
    ['id', 'type', 'text', 'answers', 'thème'],
    ['1', 'factual', 'Quel fleuve passe à Orléans ?', 'la Loire|Loire', 'géo'],
    ['2', 'list', 'Qui dit "oui", et où ?', 'Zoé', 'été'],
  ],
  run: [
    ['question', 'rank', 'document', 'answer', 'score'],
    ['1', '1', 'D1', 'la Loire', '0.5'],
    ['2', '1', 'D2', 'Zoé, "l’aînée"', '1e-3'],
  ],
  judgments: [
    ['question', 'document', 'answer', 'judge', 'label'],
    ['1', 'D1', 'la Loire', 'judge-1', 'correct'],
    ['2', 'D2', 'Zoé', 'judge-2', 'inexact'],
  ],
};
const DOCUMENTS = lines({ id: 'D1', title: 'Loire', text: 'Un fleuve.', year: 1994 }, { id: 'D2', text: 'Zoé' });
const SGML =
  '<DOC>\n<DOCNO> D1 </DOCNO>\n<HEADLINE>A &amp; B</HEADLINE>\n<TEXT>\n<P>&eacute;t&#233; &#x41;\n</TEXT>\n</DOC>\n';
const HTML =
  '<!DOCTYPE html><html><head><title>Loire</title><script>1<2</script></head><body><p>&#233;t&eacute;</body></html>';
const FOLDER = [
  ['c/a.txt', 'Été'],
  ['c/b.html', HTML],
];
const qas = [{ id: '1', question: 'Où ?', answers: [{ text: 'Loire', answer_start: 3 }] }];
const SQUAD = JSON.stringify({ version: '1.1', data: [{ title: 'L', paragraphs: [{ context: 'La Loire', qas }] }] });
const bindings = [{ uri: { type: 'uri', value: 'http://example.org/resource/La_Loire' } }];
const answers = [{ head: { vars: ['uri'] }, results: { bindings } }];
const qald = { id: '1', answertype: 'resource', question: [{ language: 'en', string: 'Où ?' }], answers };

const TEXTS = {
  questions: {
    'trec.sgml': '<top>\n<num> Number: 1\n<desc> Description:\nWho &amp; why?\n</top>\n',
    'series.xml':
      '<?xml version="1.0"?>\n<trecqa year="2004" task="main">\n<target id="1" text="Crips"><qa><q id="1.1" type="FACTOID">When &#233;?</q></qa></target>\n</trecqa>',
    'squad.json': SQUAD,
    'qald.json': JSON.stringify({ dataset: { id: 'qald' }, questions: [qald] }),
    'queries.jsonl': lines({ _id: '1', text: 'Où ?', metadata: {} }),
  },
  run: {
    'trec.txt': '1 tag D1 la Loire\n2 tag NIL\n',
    'ranked.txt': '1 Q0 D1 1 0.9 tag la Loire\n1 Q0 D2 2 0.5 tag Zoé\n',
    'predictions.json': '{"1": "la Loire", "2": "Zo\\u00e9"}',
    'predictions.jsonl': lines({ question: 'Quel fleuve passe à Orléans ?', prediction: 'la Loire' }),
  },
  judgments: { 'trec.txt': '1 D1 1 la Loire\n2 D2 -1 Zoé\n' },
  corpus: {
    'native.jsonl': DOCUMENTS,
    'beir.jsonl': lines({ _id: 'D1', title: 'Loire', text: 'Un fleuve.', metadata: {} }),
    'trec.sgml': SGML,
    'docs.xml':
      '<?xml version="1.0"?>\n<docs><doc id="D1"><title>L</title><text><![CDATA[a<b]]> &#233;</text></doc></docs>',
    'page.html': HTML,
    'squad.json': SQUAD,
  },
  campaign: {
    'campaign.yaml':
      'format: 1\nid: c\ntitle: "Été"\ntimezone: Europe/Paris\ntasks:\n  - id: t\n    questions: q.tsv\n    judging: &j { judges: 3 }\n' +
      '    schedule: { questions: 1er février 2027 9h, deadline: "February 8, 2027 11:59 pm AoE" }\n' +
      '  - { id: u, questions: [], judging: { <<: *j }, runs: [{ team: a, file: r.tsv }] }\n',
  },
  people: { 'people.txt': 'nom;adresse;rôle;équipe\nteam-1;team-1@example.org;participant;Lutèce\n' },
};

/** A sample with a `wrap` is mutated inside its container, where checksums would otherwise stop every change. */
export async function samples() {
  const all = [];
  const add = (reader, name, content, wrap = (bytes) => bytes) =>
    all.push({ reader, name, bytes: Buffer.from(content), wrap });
  for (const [reader, rows] of Object.entries(TABLES)) {
    const tsv = rows.map((row) => `${row.join('\t')}\n`).join('');
    const csv = (mark) =>
      rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(mark)}\r\n`).join('');
    const records = rows.slice(1).map((row) => Object.fromEntries(row.map((cell, index) => [rows[0][index], cell])));
    add(reader, 't.tsv', tsv);
    add(reader, 't.csv', csv(','));
    add(reader, 'latin.csv', Buffer.from(`sep=;\r\n${csv(';').replaceAll('’', "'")}`, 'latin1'));
    add(reader, 'utf16.txt', Buffer.from(`\uFEFF${tsv}`, 'utf16le'));
    add(reader, 't.jsonl', lines(...records));
    add(reader, 't.json', JSON.stringify(records, null, 1));
    add(reader, 't.tsv.gz', gzipSync(tsv));
    add(reader, 't.zip', await zipOf([['t.tsv', tsv]]));
  }
  const cells = [
    3,
    'factual',
    { richText: [{ text: 'Quand' }, { text: ' ?' }] },
    new Date(0),
    { formula: '1+1', result: 2 },
  ];
  const parts = await workbookParts([...TABLES.questions, cells]);
  add('questions', 't.xlsx', await zipOf(parts));
  for (const [part, content] of parts.filter(([name]) => /sheet1|Strings|styles|workbook/.test(name))) {
    const wrap = (bytes) =>
      zipOf(
        parts.map(([name, other]) => [name, name === part ? bytes : other]),
        false,
      );
    add('questions', `${part.replaceAll('/', '-')}.xlsx`, content, wrap);
  }
  for (const [reader, files] of Object.entries(TEXTS)) {
    for (const [name, text] of Object.entries(files)) add(reader, name, text);
  }
  add('corpus', 'c.sgml.gz', gzipSync(SGML));
  add('corpus', 'c.zip', await zipOf(FOLDER, false));
  add('corpus', 'c.tar', await tarOf(FOLDER));
  add('corpus', 'c.tar.gz', gzipSync(await tarOf(FOLDER)));
  add('corpus', 'text-in.zip', 'Un été\nsur la Loire.', (bytes) => zipOf([...FOLDER, ['c/c.txt', bytes]]));
  return all;
}
