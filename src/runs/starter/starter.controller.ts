import { Readable } from 'node:stream';
import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import type { Language } from '../../evaluation/language.js';
import { kindOf } from '../../kinds/index.js';
import { Config } from '../../platform/config.js';
import { sendDownload } from '../../platform/http/download.js';
import { Lang } from '../../platform/http/language.js';
import { Returns, ReturnsFile } from '../../platform/http/returns.js';
import { namedObject } from '../../platform/http/schemas.js';
import { notOfItsKind } from '../../platform/refusal.js';
import { curlSteps } from './curl.js';
import { pythonStarter } from './python.js';

const starterSchema = namedObject('Starter', {
  fileName: z.string(),
  python: z.string(),
  curl: z.array(z.object({ title: z.string(), commands: z.string() })),
  maskedFileName: z.string().optional().describe('If the task has a variant of the script for masked models.'),
});
const variantSchema = z.object({
  variant: z.literal('masked').optional().describe('Where questions have a blank: fills it with BERT, RoBERTa or T5.'),
});

const fileNameOf = ({ task }: TaskScope, variant = 'starter'): string => `${task.slug}-${variant}.py`;
const hasBlanks = ({ task }: TaskScope): boolean => kindOf(task.kind).blank !== undefined;

/** Made from the task's rules alone: it holds no token and no question, so teams get it before the release. */
@TaskController('Runs', 'starter')
export class StarterController {
  constructor(private readonly config: Config) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns("The task's starter script, and the same steps with curl", starterSchema)
  async get(@Scope() scope: TaskScope, @Lang() language: Language): Promise<z.infer<typeof starterSchema>> {
    const { publicUrl } = this.config;
    return {
      fileName: fileNameOf(scope),
      python: await pythonStarter(scope, publicUrl, language),
      curl: curlSteps(scope, publicUrl, language),
      maskedFileName: hasBlanks(scope) ? fileNameOf(scope, 'masked') : undefined,
    };
  }

  @Get('file')
  @Allow('organizer', 'participant')
  @ReturnsFile('A Python script that gets the questions, calls your function, then checks and submits the run')
  async download(
    @Scope() scope: TaskScope,
    @Query({ schema: variantSchema }) { variant }: z.infer<typeof variantSchema>,
    @Lang() language: Language,
    @Res() response: Response,
  ): Promise<void> {
    if (variant && !hasBlanks(scope)) throw notOfItsKind();
    const python = await pythonStarter(scope, this.config.publicUrl, language, variant);
    await sendDownload(response, fileNameOf(scope, variant), Readable.from([python]));
  }
}
