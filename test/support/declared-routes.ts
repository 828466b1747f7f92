import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const UI = 'judging-ui/src';
const TAB_BASES = { campaignTabs: '/c/:campaign', taskTabs: '/c/:campaign/t/:task' };

function pathOf(node: ts.Node) {
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  const path = node.properties.filter(ts.isPropertyAssignment).find(({ name }) => name.getText() === 'path');
  return path && ts.isStringLiteral(path.initializer) ? path.initializer.text : undefined;
}

function routesUnder(node: ts.Node, parent: string): string[] {
  const path = pathOf(node);
  let base = (ts.isPropertyAssignment(node) && TAB_BASES[node.name.getText()]) || parent;
  if (path !== undefined) base = path.startsWith('/') ? path : `${base}/${path}`;
  return [...(path === undefined ? [] : [base]), ...node.getChildren().flatMap((child) => routesUnder(child, base))];
}

/** The full pattern of each page that the UI's sources declare, such as `/c/:campaign/people`. */
export function declaredRoutes(): string[] {
  return readdirSync(UI, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(^|[/\\])(routes|contributions)\.tsx?$/.test(file))
    .map((file) => ts.createSourceFile(file, readFileSync(join(UI, file), 'utf8'), ts.ScriptTarget.Latest, true))
    .flatMap((source) => routesUnder(source, ''));
}

/** The route that serves an address; `/*` when no other does. */
export function routeOf(address: string, routes: string[]): string {
  return (
    routes.find((route) => route !== '/*' && new RegExp(`^${route.replace(/:\w+/g, '[^/]+')}$`).test(address)) ?? '/*'
  );
}
