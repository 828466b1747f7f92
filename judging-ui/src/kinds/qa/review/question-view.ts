import type { Schemas } from '../../../base/api/schemas';

export type QuestionView = Schemas['AdjudicatorView'];
export type Item = Schemas['AdjudicatorItem'];
