import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@swc/core';

const SQL_HELPERS = ['rows', 'oneRow', 'firstRow', 'anyRow', 'inBatches'];

function* nodesOf(node) {
  if (node === null || typeof node !== 'object') return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

/** The text that an expression gives, or null if it depends on a value known only when the program runs. */
function textOf(node, file: string, trees: Map<string, any>): string | null {
  if (node?.type === 'StringLiteral') return node.value;
  if (node?.type === 'Identifier') {
    const above = [...nodesOf(trees.get(file))].findLast(
      ({ type, id, span }) => type === 'VariableDeclarator' && id.value === node.value && span.end < node.span.start,
    );
    return above ? textOf(above.init, file, trees) : constantNamed(node.value, file, trees);
  }
  if (node?.type !== 'TemplateLiteral') return null;
  const inserted = node.expressions.map((expression) => textOf(expression, file, trees));
  if (inserted.includes(null)) return null;
  return node.quasis.map(({ cooked }, index) => cooked + (inserted[index] ?? '')).join('');
}

function constantNamed(name: string, file: string, trees: Map<string, any>): string | null {
  for (const statement of trees.get(file)?.body ?? []) {
    if (statement.type === 'ImportDeclaration' && statement.specifiers.some(({ local }) => local.value === name)) {
      return constantNamed(name, join(dirname(file), statement.source.value.replace(/\.js$/, '.ts')), trees);
    }
    const declared = (statement.declaration ?? statement).declarations?.find(({ id }) => id.value === name);
    if (declared) return textOf(declared.init, file, trees);
  }
  return null;
}

/** What the source passes to the SQL helpers. `text` is null for a statement that is put together at run time. */
export async function statementsInSource() {
  const names = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const trees = new Map();
  for (const file of names.map((name) => join('src', name))) {
    trees.set(file, await parse(readFileSync(file, 'utf8'), { syntax: 'typescript', decorators: true }));
  }
  return [...trees].flatMap(([file, tree]) =>
    [...nodesOf(tree)]
      .filter(({ type, callee }) => type === 'CallExpression' && SQL_HELPERS.includes(callee.value))
      .map((call) => ({ file, text: textOf(call.arguments[1]?.expression, file, trees) })),
  );
}
