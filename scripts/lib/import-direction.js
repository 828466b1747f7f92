import { dirname, relative, resolve, sep } from 'node:path';
import { root } from './commands.js';

const PURE = ['evaluation', 'formats', 'outputs', 'kinds', 'search', 'library'];

/** The folders of src. Each may import only those before it. */
const ORDER = [
  ...PURE,
  'platform',
  'accounts',
  'campaigns',
  'corpora',
  'questions',
  'runs',
  'judging',
  'results',
  'exports',
  'imports',
  'overview',
  'baselines',
  'operations',
  'server',
  'cli',
];

const SERVER_PACKAGES = /^(@nestjs\/|@electric-sql\/|(typeorm|pg|pg-boss)(\/|$))/;
const API_TYPES = 'src/cli/remote/api.generated';
/** The resumable upload, which needs nothing of Node. */
const TRANSFER = 'src/cli/remote/transfer';
const OFFLINE = [...PURE.map((folder) => `src/${folder}`), 'src/baselines/system', 'src/cli/offline', 'src/cli/output'];

const fromRoot = (file) =>
  relative(root, file)
    .replaceAll(sep, '/')
    .replace(/\.[jt]sx?$/, '');
const within = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const folderOf = (path) => (within(path, 'src') ? path.split('/')[1] : undefined);

function refusePackage(from, name) {
  const light = PURE.includes(folderOf(from)) || OFFLINE.some((folder) => within(from, folder));
  if (light && SERVER_PACKAGES.test(name))
    return `This folder works without Nest or a database: do not import ${name}.`;
}

function refuseFile(from, to, typeOnly) {
  if (within(from, 'judging-ui')) {
    if (['judging-ui', 'src/evaluation', TRANSFER].some((path) => within(to, path))) return;
    if (to === API_TYPES && typeOnly) return;
    return `The UI may import only src/evaluation, ${TRANSFER} and, as types, the generated API.`;
  }
  if (within(from, 'src/cli/offline')) {
    if (OFFLINE.some((folder) => within(to, folder))) return;
    return `Offline commands may import only ${OFFLINE.join(', ')}.`;
  }
  // The migrations belong with the database code that runs them.
  const [own, other] = [from, to].map((path) => (within(path, 'migrations') ? 'platform' : folderOf(path)));
  const unknown = [own, other].findIndex((folder) => !ORDER.includes(folder));
  if (unknown >= 0) return `${[from, to][unknown]} is in no folder of the order in scripts/lib/import-direction.js.`;
  if (ORDER.indexOf(other) > ORDER.indexOf(own)) {
    return `${own} may not import ${other}, which comes after it: enqueue a job or declare a hook.`;
  }
}

/** The ESLint rule that keeps imports going one way. */
export const importDirection = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const from = fromRoot(context.filename);
    function check(node) {
      const name = node.source?.value;
      if (typeof name !== 'string') return;
      const typeOnly = node.type === 'TSImportType' || (node.importKind ?? node.exportKind) === 'type';
      const message = name.startsWith('.')
        ? refuseFile(from, fromRoot(resolve(dirname(context.filename), name)), typeOnly)
        : refusePackage(from, name);
      if (message) context.report({ node: node.source, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': check };
  },
};
