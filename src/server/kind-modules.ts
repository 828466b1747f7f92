import type { Type } from '@nestjs/common';
import { BaselinesModule } from '../kinds/qa/server/baseline.module.js';
import { AnswerJudgingModule } from '../kinds/qa/server/judging.module.js';
import { ConceptsModule } from '../kinds/decomposed/server/concepts.js';
import { ConditionsModule } from '../kinds/text/server/conditions.js';
import { QaResultsModule } from '../kinds/qa/server/results.module.js';

/** The routes and jobs that belong to one kind of task. Each module is in its kind's `server` folder. */
export const KIND_MODULES: Type[] = [
  QaResultsModule,
  AnswerJudgingModule,
  BaselinesModule,
  ConceptsModule,
  ConditionsModule,
];
