import { readdirSync } from 'node:fs';
import type { Actor, Call, Row, World } from './world.js';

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

/** What was prepared for someone who will be refused is not used up, and serves the next. */
export function preparer(row: Row, world: World) {
  let spare: Call;
  return async (actor: Actor): Promise<Call> => {
    if (row.allow.includes(actor)) return (await row.call?.(world, actor)) ?? {};
    if (!spare || spare.as) spare = (await row.call?.(world, actor)) ?? {};
    return { ...spare };
  };
}
