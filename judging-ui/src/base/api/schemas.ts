import type { components } from '../../../../src/cli/remote/api.generated';

/** The API's named shapes, as in `Schemas['Session']`. */
export type Schemas = components['schemas'];
