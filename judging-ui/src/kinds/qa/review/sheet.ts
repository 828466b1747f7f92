import type { Schemas } from '../../../api/schemas';

export type Sheet = Schemas['AdjudicatorSheet'];
export type Item = Schemas['AdjudicatorItem'];
