import { dirname, relative, resolve, sep } from 'node:path';
import { root } from './commands.js';

const PURE = ['evaluation', 'formats', 'models', 'outputs', 'search', 'systems', 'kinds', 'grading', 'library'];

/** The layers of src. Each may import only those before it. */
const ORDER = [
  ...PURE,
  'platform',
  'accounts',
  'campaigns',
  'endpoints',
  'team-files',
  'corpora',
  'questions',
  'runs',
  'baselines',
  'judging',
  'scores',
  'graders',
  'results',
  'home',
  'exports',
  'imports',
  'overview',
  'operations',
  'server',
  'cli',
];

/** The only files outside the kinds' folders that may import from those folders. */
const LISTS_OF_KINDS = [
  'src/kinds/index',
  'src/kinds/baselines',
  'src/library/index',
  'src/server/kind-modules',
  'src/cli/kind-commands',
  'judging-ui/src/kinds/forms',
];

const SERVER_PACKAGES = /^(@nestjs\/|@electric-sql\/|(typeorm|pg|pg-boss)(\/|$))/;
const API_TYPES = 'src/cli/remote/api.generated';
/** The resumable upload, which needs nothing of Node. */
const TRANSFER = 'src/cli/remote/transfer';
const OFFLINE = ['src/cli/offline', 'src/cli/output', 'src/cli/kind-commands'];

const fromRoot = (file) =>
  relative(root, file)
    .replaceAll(sep, '/')
    .replace(/\.[jt]sx?$/, '');
const within = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const kindOf = (path) => /^(?:judging-ui\/)?src\/kinds\/([^/]+)\//.exec(path)?.[1];
const isInKind = (path) => ![undefined, 'locales'].includes(kindOf(path));

/** A kind's own routes and commands are in its `server` and `cli` folders, and belong to the layers of those names. */
function layerOf(path) {
  if (within(path, 'migrations')) return 'platform';
  if (!within(path, 'src')) return undefined;
  return /^src\/kinds\/[^/]+\/(server|cli)\//.exec(path)?.[1] ?? path.split('/')[1];
}

const isKindCommand = (path) => isInKind(path) && layerOf(path) === 'cli';
const isOffline = (path) =>
  PURE.includes(layerOf(path)) || isKindCommand(path) || OFFLINE.some((folder) => within(path, folder));

function refusePackage(from, name) {
  if (isOffline(from) && SERVER_PACKAGES.test(name)) {
    return `This folder works without Nest or a database: do not import ${name}.`;
  }
}

function refuseFile(from, to, typeOnly) {
  if (isInKind(to) && !isInKind(from) && !LISTS_OF_KINDS.includes(from)) {
    return `Shared code may not import from ${kindOf(to)}'s folder: ask the task's kind, or move this code there.`;
  }
  if (within(from, 'judging-ui')) {
    if (['judging-ui', 'src/evaluation', TRANSFER].some((path) => within(to, path))) return;
    if (isInKind(to) && layerOf(to) === 'kinds') return;
    if (to === API_TYPES && typeOnly) return;
    return `The UI may import only src/evaluation, its kinds' pure files, ${TRANSFER} and, as types, the generated API.`;
  }
  if (isKindCommand(from) && within(to, 'src/cli/remote')) return;
  if (within(from, 'src/cli/offline') || isKindCommand(from)) {
    return isOffline(to) ? undefined : `Offline commands may import only ${[...PURE, ...OFFLINE].join(', ')}.`;
  }
  const [own, other] = [from, to].map(layerOf);
  const unknown = [own, other].findIndex((layer) => !ORDER.includes(layer));
  if (unknown >= 0) return `${[from, to][unknown]} is in no folder of the order in scripts/lib/import-direction.js.`;
  if (ORDER.indexOf(other) > ORDER.indexOf(own)) {
    return `${own} may not import ${other}, which comes after it: enqueue a job or declare a hook.`;
  }
}

/** The ESLint rule that keeps imports going one way, and shared code out of the kinds' folders. */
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
