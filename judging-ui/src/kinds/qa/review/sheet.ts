import type { Schemas } from '../../../base/api/schemas';

export type Sheet = Schemas['AdjudicatorSheet'];
export type Item = Schemas['AdjudicatorItem'];
