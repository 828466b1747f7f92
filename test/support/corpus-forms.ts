import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { pack } from 'tar-stream';
import { jsonLines, tsv, zip } from './campaign.js';

export type Files = Record<string, string | Buffer>;

export function tar(files: Files, others: object[] = []) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  for (const header of others) archive.entry(header as { name: string });
  archive.finalize();
  return buffer(Readable.from(archive));
}

/** What every form must give. Forms that have no titles give null. */
export const DOCUMENTS = [
  { id: '1-1', title: 'Les fleuves', text: 'La Loire & la Seine coulent à l’ouest.' },
  { id: '2-1', title: 'Besançon', text: 'Hugo y est né, au cœur de l’hiver : 2 < 3.' },
];
const [FIRST, SECOND] = DOCUMENTS;

const escaped = (text: string) => text.replace('&', '&amp;').replace('<', '&lt;');
const each = (write: (document: typeof FIRST) => string) => DOCUMENTS.map(write).join('\n') + '\n';
const trec = ({ id, title, text }) =>
  `<DOC>\n<DOCNO> ${id} </DOCNO>\n<HEADLINE>\n<P>${title}</P>\n</HEADLINE>\n<TEXT>\n<P>\n${text}\n</P>\n</TEXT>\n</DOC>\n`;
const xml = (encoding: string) =>
  `<?xml version="1.0" encoding="${encoding}"?>\n<corpus><!-- <document id="0"> -->\n${each(
    ({ id, title, text }) =>
      `<document\n id="${id}"><title>${title}</title><body>${escaped(text).replace('’', '&#x2019;')}</body></document>`,
  )}</corpus>`;
const page = ({ title, text }) =>
  `<!DOCTYPE html><title>${title}</title><style>p { color: red }</style><script>if (a<b) go("<p>")</script><p>${escaped(text)}`;
const squad = {
  version: '1.1',
  data: DOCUMENTS.map(({ title, text }) => ({ title, paragraphs: [{ context: text, qas: [] }] })),
};
const beir = jsonLines(...DOCUMENTS.map(({ id, ...rest }) => ({ _id: id, ...rest, metadata: {} })));

interface Form {
  name: string;
  format: string;
  content: string | Buffer | Files;
  untitled?: true;
  warnings?: string[];
}

const FILES: Form[] = [
  { name: 'native', format: 'jsonl', content: jsonLines(...DOCUMENTS) },
  { name: 'beir-corpus', format: 'jsonl', content: beir },
  {
    name: 'anserini',
    format: 'jsonl',
    content: jsonLines(...DOCUMENTS.map(({ id, text }) => ({ docno: id, contents: text }))),
    untitled: true,
  },
  { name: 'json-array', format: 'json', content: JSON.stringify(DOCUMENTS, null, 2) },
  { name: 'json-wrapped', format: 'json', content: JSON.stringify({ tags: [{ a: 1 }], documents: DOCUMENTS, n: 2 }) },
  { name: 'squad', format: 'squad', content: JSON.stringify(squad) },
  { name: 'squad-indented', format: 'squad', content: JSON.stringify(squad, null, 1) },
  { name: 'tsv', format: 'table', content: tsv(['id', 'title', 'text'], ...DOCUMENTS.map(Object.values)) },
  {
    name: 'csv',
    format: 'table',
    content: `Texte;DocNo;Titre\r\n${each((one) => `"${one.text}";${one.id};${one.title}\r`)}`,
  },
  { name: 'trec', format: 'sgml', content: each(trec) },
  { name: 'trec-one-line', format: 'sgml', content: each(trec).replaceAll('\n', '') },
  {
    name: 'trec-windows',
    format: 'sgml',
    content: `\uFEFF${each(trec).replaceAll('\n', '\r\n')}`,
  },
  {
    name: 'clef-unclosed',
    format: 'sgml',
    content: each(
      ({ id, title, text }) =>
        `<Doc><DocNo>${id}<DATE>1994<TI>${title}<tx><p>${text.replace('à', '&agrave;').replace('œ', '&#156;')}`,
    ),
  },
  { name: 'xml', format: 'sgml', content: xml('UTF-8') },
  { name: 'xml-latin-9', format: 'sgml', content: iconv.encode(xml('ISO-8859-15'), 'iso-8859-15') },
  {
    name: 'xml-cdata',
    format: 'sgml',
    content: each(({ id, title, text }) => `<doc id="${id}" title="${title}"><![CDATA[${text}]]></doc>`),
  },
  {
    name: 'trec-web',
    format: 'sgml',
    content: each(
      (one) => `<DOC>\n<DOCNO>${one.id}</DOCNO>\n<DOCHDR>\nHTTP/1.0 200 OK\n</DOCHDR>\n${page(one)}\n</DOC>`,
    ),
  },
];

const FOLDERS: Form[] = [
  {
    name: 'texts',
    format: 'text',
    content: {
      '1-1.txt': `${FIRST.text}\n`,
      '2-1.txt.gz': gzipSync(SECOND.text),
      '.DS_Store': '\0',
      '__MACOSX/._1-1.txt': '\0',
    },
    untitled: true,
  },
  { name: 'pages', format: 'html', content: { '1-1.html': page(FIRST), '2-1.htm': page(SECOND) } },
  { name: 'disk', format: 'sgml', content: { 'a/01': trec(FIRST), 'b/02.gz': gzipSync(trec(SECOND)) } },
  {
    name: 'beir',
    format: 'jsonl',
    content: {
      'corpus.jsonl': beir,
      'queries.jsonl': jsonLines({ _id: 'q1', text: 'Où ?' }),
      'qrels/test.tsv': tsv(['query-id', 'corpus-id', 'score'], ['q1', '1-1', 1]),
    },
  },
];

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export const isFolder = (content: Form['content']): content is Files =>
  typeof content !== 'string' && !Buffer.isBuffer(content);

async function packed(form: Form): Promise<Form[]> {
  const files = isFolder(form.content) ? form.content : { 'part.dat': form.content };
  const packings = {
    ...(isFolder(form.content) ? {} : { folder: files, gz: gzipSync(form.content) }),
    zip: await zip(under('corpus', files)),
    tar: await tar(files),
    tgz: gzipSync(await tar(under('./corpus', files))),
  };
  return Object.entries(packings).map(([packing, content]) => ({ ...form, name: `${form.name}-${packing}`, content }));
}

/** No file's name tells its format. */
export const ALL_FORMS = [...FILES, ...FOLDERS, ...(await Promise.all([...FILES, ...FOLDERS].map(packed))).flat()];
/** Each format, and each packing, once at least. */
export const MAIN_FORMS = ALL_FORMS.filter(
  (form) => FILES.includes(form) || /^(texts|pages|disk|beir)(-zip|-tgz)?$|^trec-(gz|tar)$/.test(form.name),
);

export const expectedOf = ({ untitled }: Form) => DOCUMENTS.map((one) => (untitled ? { ...one, title: null } : one));
