import { z } from 'zod';
import { MAX_ID_LENGTH } from '../../formats/limits.js';
import { shortText } from '../../kinds/schemas.js';
import { namedObject, namedStrictObject } from '../../platform/http/schemas.js';
import { updating } from '../overview.dto.js';

export const neededSchema = namedObject('NeededDocuments', {
  updating,
  needed: z.number().describe('The documents that items wait for.'),
  first: z.array(z.string()).describe('The ids of the first few.'),
  version: z.string().describe('Changes with the list of their ids.'),
  waitingItems: z.number(),
  uploaded: z.number(),
  missing: z.number().describe('The documents that were declared not to exist.'),
});
export type NeededDto = z.infer<typeof neededSchema>;

export const idListSchema = z.strictObject({
  list: z
    .enum(['needed', 'missing', 'absent', 'cited'])
    .default('needed')
    .describe(
      '`needed`: items wait for them. `missing`: declared not to exist. `cited`: by any item of the pool, even one that waits for nothing. `absent`: cited, and not uploaded.',
    ),
});
export type IdList = z.infer<typeof idListSchema>['list'];

export const declarationSchema = namedStrictObject('MissingDocuments', {
  ids: z.array(shortText(MAX_ID_LENGTH)).max(10_000).optional().describe('Some of the needed ids.'),
  all: z.string().max(100).optional().describe('Or all of them: the `version` of the list that you read.'),
}).refine(({ ids, all }) => (ids === undefined) !== (all === undefined), 'Give either "ids" or "all".');
export type Declaration = z.infer<typeof declarationSchema>;

export const declaredSchema = namedObject('DeclaredMissing', { declared: z.number() });

export const awaitedSchema = namedObject('AwaitedAgain', {
  awaited: z.number(),
  kept: z.number().describe('Those that stay missing, since judges have labelled or hold their items.'),
});
export type AwaitedDto = z.infer<typeof awaitedSchema>;
