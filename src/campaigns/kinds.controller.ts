import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { KIND_IDS } from '../evaluation/rules.js';
import { kindOf } from '../kinds/index.js';
import { localizedSchema as words } from '../kinds/schemas.js';
import { SETTING_TYPES } from '../kinds/settings.js';
import { Returns } from '../platform/http/returns.js';
import { kindIdSchema, kindSettingsSchema } from './campaigns.dto.js';

const columns = z.array(z.object({ name: z.string(), meaning: words, released: z.boolean().optional() })).readonly();

const kindSchema = z
  .object({
    id: kindIdSchema,
    title: words,
    summary: words,
    settings: z
      .array(
        z.object({
          key: z.string(),
          type: z.enum(SETTING_TYPES),
          title: words,
          help: words,
          choices: z.array(z.string()).optional(),
        }),
      )
      .readonly(),
    presets: z.array(z.object({ id: z.string(), title: words, settings: kindSettingsSchema })).readonly(),
    questionColumns: columns.describe('Beyond the usual ones. Teams get those that are released.'),
    runColumns: columns,
    voteColumns: z.array(z.string()).readonly().describe('Those of a table of votes.'),
    takes: z.object({ ballots: z.boolean(), concepts: z.boolean(), images: z.boolean(), conditions: z.boolean() }),
  })
  .meta({ id: 'TaskKind' });

@Controller('api/kinds')
@ApiTags('Campaigns')
export class KindsController {
  @Get()
  @Allow('signed-in')
  @Returns('The kinds of task, with their settings and their columns', z.array(kindSchema))
  list(): z.infer<typeof kindSchema>[] {
    return KIND_IDS.map(kindOf).map((kind) => ({
      ...kind,
      voteColumns: kind.ballots?.columns ?? [],
      takes: {
        ballots: Boolean(kind.ballots),
        concepts: Boolean(kind.withConcepts),
        images: Boolean(kind.imageColumn),
        conditions: Boolean(kind.withConditions),
      },
    }));
  }
}
