import { z } from 'zod';
import { confirmSchema } from '../campaigns/settings.dto.js';
import { endpointUrl } from '../models/endpoint.js';
import { SENT } from '../models/wording.js';
import { namedObject, namedStrictObject } from '../platform/http/schemas.js';

const name = z.string().trim().min(1).max(200);

export const endpointsSchema = namedObject('ModelEndpoints', {
  endpoints: z.array(
    namedObject('ModelEndpoint', {
      name: z.string(),
      host: z.string(),
      models: z.array(z.string()),
      maxCalls: z.number().nullable().describe('The operator’s cap on one piece of work.'),
      maxTokens: z.number().nullable(),
    }),
  ),
});
export type EndpointsDto = z.infer<typeof endpointsSchema>;

/** The fields of any request that has the server call a model. */
export const modelChoiceShape = {
  endpoint: name.describe('The name of one of the operator’s endpoints.'),
  model: name,
  confirm: confirmSchema,
};

export const sendingSchema = namedStrictObject('ModelSending', {
  endpoint: z
    .string()
    .max(500)
    .refine((text) => endpointUrl(text) === text, 'must be an http or https address, without a password or a query')
    .describe('The address that the command calls. The server only writes it down.'),
  model: name,
  sent: z.array(z.enum(SENT)).min(1).max(SENT.length),
});
export type SendingDto = z.infer<typeof sendingSchema>;
