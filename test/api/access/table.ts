import { readdirSync } from 'node:fs';
import type { Call, Row, World } from './world.js';

export const ROWS: Row[] = [];
for (const file of readdirSync(new URL('rows', import.meta.url))) ROWS.push(...(await import(`./rows/${file}`)).rows);

export function addressOf({ route }: Row, world: World, { params, query = '' }: Call) {
  const values = { campaign: world.campaign.id, task: 'main', question: 'Q1', ...params };
  const [method, template] = route.split(' ');
  const path = template.replace(/\{(\w+)\}/g, (_, name) => {
    if (!values[name]) throw new Error(`${route} needs a value for ${name}`);
    return values[name];
  });
  return { method, path: path + query };
}
