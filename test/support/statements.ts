import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@swc/core';

const SQL_HELPERS = ['rows', 'oneRow', 'firstRow', 'anyRow', 'inBatches'];
const ENTITY_WRITES = ['insert', 'update', 'upsert', 'save', 'delete', 'remove', 'increment', 'decrement'];

function* nodesOf(node) {
  if (node === null || typeof node !== 'object') return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

/** The text that an expression gives, or null if it depends on a value known only when the program runs. */
function textOf(node, file: string, trees: Map<string, any>): string | null {
  if (node?.type === 'StringLiteral' || node?.type === 'NumericLiteral') return String(node.value);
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

async function sourceTrees() {
  const names = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const trees = new Map();
  for (const file of names.map((name) => join('src', name))) {
    trees.set(file, await parse(readFileSync(file, 'utf8'), { syntax: 'typescript', decorators: true }));
  }
  return trees;
}

const callsIn = (tree) => [...nodesOf(tree)].filter(({ type }) => type === 'CallExpression');

/** The argument that holds the SQL, if this call sends any to PostgreSQL. */
function sqlArgumentOf({ callee, arguments: given }) {
  if (SQL_HELPERS.includes(callee.value)) return given[1].expression;
  return callee.property?.value === 'query' ? given[0]?.expression : undefined;
}

/** The statements that the source sends. `text` is null for one that is put together at run time. */
export async function statementsInSource() {
  const trees = await sourceTrees();
  return [...trees].flatMap(([file, tree]) =>
    callsIn(tree)
      .map(sqlArgumentOf)
      .filter(Boolean)
      .map((sql) => ({ file, text: textOf(sql, file, trees) })),
  );
}

/** The tables that a statement changes. */
export function tablesWrittenBy(text: string): string[] {
  const writes = text.matchAll(/\b(?:INSERT INTO|DELETE FROM|MERGE INTO|TRUNCATE|UPDATE)\s+([a-z_]+)/g);
  return [...writes].map(([, table]) => table);
}

/** What the source writes through TypeORM. `table` is undefined if the call does not name its entity. */
export async function entityWritesInSource() {
  const trees = await sourceTrees();
  const tables = new Map();
  for (const file of trees.keys()) {
    const entities = readFileSync(file, 'utf8').matchAll(/@Entity\('(\w+)'\)\s+export class (\w+)/g);
    for (const [, table, entity] of entities) tables.set(entity, table);
  }
  return [...trees].flatMap(([file, tree]) =>
    callsIn(tree)
      .filter(({ callee }) => ENTITY_WRITES.includes(callee.property?.value))
      .filter(({ callee }) => (callee.object.property ?? callee.object).value === 'manager')
      .map((call) => ({ file, table: tables.get(call.arguments[0].expression.value) })),
  );
}
