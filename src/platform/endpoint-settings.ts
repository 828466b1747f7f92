// The model endpoints that the operator names: PALMARES_ENDPOINT_LOCAL_URL and its fellows make the endpoint `local`.
import { z } from 'zod';
import type { Caps } from '../models/budget.js';
import { type Endpoint, endpointUrl, isSoundKey, LONGEST_TIMEOUT_SECONDS } from '../models/endpoint.js';
import type { Pace } from '../models/gate.js';

export interface NamedEndpoint extends Endpoint, Pace, Caps {
  models: string[];
  timeoutSeconds?: number;
}

function wholeNumber(most: number): z.ZodOptional<z.ZodCoercedNumber> {
  const error = `must be a whole number from 1 to ${most}`;
  return z.coerce
    .number(error)
    .refine((value) => Number.isInteger(value) && value >= 1 && value <= most, error)
    .optional();
}

const ADDRESS = 'must be an http or https address, without a password or a query';
const MODELS = 'must list the models that organizers may use, separated by commas';

const settingsSchema = z.object({
  URL: z.string(ADDRESS).transform(endpointUrl).pipe(z.string(ADDRESS)),
  MODELS: z
    .string(MODELS)
    .transform((text) => [...new Set(text.split(',').map((name) => name.trim()))].filter(Boolean))
    .refine((names) => names.length > 0, MODELS),
  KEY: z.string().trim().refine(isSoundKey, 'must have no space and no accent').optional(),
  CONCURRENCY: wholeNumber(256),
  PER_MINUTE: wholeNumber(1e6),
  TIMEOUT_SECONDS: wholeNumber(LONGEST_TIMEOUT_SECONDS),
  MAX_CALLS: wholeNumber(1e9),
  MAX_TOKENS: wholeNumber(1e12),
});

const PARTS = Object.keys(settingsSchema.shape);
const SETTING = new RegExp(`^PALMARES_ENDPOINT_([A-Z0-9_]+)_(${PARTS.join('|')})$`);

export const ENDPOINT_SETTING_NAMES = PARTS.map((part) => `PALMARES_ENDPOINT_NAME_${part}`);

export const isEndpointSetting = (name: string): boolean => SETTING.test(name);

/** No fault quotes a value, which may be a key. */
export function readEndpoints(given: NodeJS.ProcessEnv): { endpoints: NamedEndpoint[]; faults: string[] } {
  const names = new Set(Object.keys(given).flatMap((setting) => SETTING.exec(setting)?.[1] ?? []));
  const endpoints: NamedEndpoint[] = [];
  const faults: string[] = [];
  for (const name of [...names].sort()) {
    const prefix = `PALMARES_ENDPOINT_${name}_`;
    const { data, error } = settingsSchema.safeParse(
      Object.fromEntries(PARTS.map((part) => [part, given[prefix + part]])),
    );
    if (error) {
      faults.push(...error.issues.map(({ path, message }) => `${prefix}${path.join('.')} ${message}.`));
      continue;
    }
    endpoints.push({
      name: name.toLowerCase().replaceAll('_', '-'),
      url: data.URL,
      key: data.KEY,
      models: data.MODELS,
      concurrency: data.CONCURRENCY,
      perMinute: data.PER_MINUTE,
      timeoutSeconds: data.TIMEOUT_SECONDS,
      maxCalls: data.MAX_CALLS,
      maxTokens: data.MAX_TOKENS,
    });
  }
  return { endpoints, faults };
}
