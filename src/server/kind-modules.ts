import type { Type } from '@nestjs/common';
import { QaModule } from '../kinds/qa/server/qa.module.js';
import { ConceptsModule } from '../kinds/decomposed/server/concepts.js';
import { NuggetsModule } from '../kinds/longform/server/nuggets.module.js';
import { RetrievalModule } from '../kinds/retrieval/server/retrieval.module.js';
import { ConditionsModule } from '../kinds/text/server/conditions.js';

/** The routes and jobs that belong to one kind of task. Each module is in its kind's `server` folder. */
export const KIND_MODULES: Type[] = [QaModule, ConceptsModule, NuggetsModule, ConditionsModule, RetrievalModule];
