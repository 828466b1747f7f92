import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';
import { root } from './commands.js';

const importsByFile = new Map();

function fileOf(from, name) {
  const path = resolve(dirname(from), name).replace(/\.js$/, '');
  return [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find((file) => existsSync(file));
}

/** Imports of types count: they tie two files together for a reader just as much. */
function importsOf(file) {
  if (!importsByFile.has(file)) {
    const names = ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    const local = names.filter((name) => name.startsWith('.'));
    importsByFile.set(
      file,
      local.flatMap((name) => fileOf(file, name) ?? []),
    );
  }
  return importsByFile.get(file);
}

/** The shortest chain of imports from one file to another, or null. */
function chainBetween(start, end) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === end) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return null;
}

/** The ESLint rule that refuses an import which leads back to its own file. */
export const noImportCircle = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check(node) {
      const name = node.source?.value;
      const imported = typeof name === 'string' && name.startsWith('.') && fileOf(context.filename, name);
      const chain = imported && chainBetween(imported, context.filename);
      if (!chain) return;
      const message = `This import closes a circle: ${chain.map((file) => relative(root, file)).join(' → ')}.`;
      context.report({ node: node.source, message });
    }
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  },
};
