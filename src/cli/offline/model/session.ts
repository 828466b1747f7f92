// A command's use of a model: open the client, confirm, work.
import { createInterface } from 'node:readline';
import { cacheFolder, FolderCache } from '../../../models/cache.js';
import { type Estimate, ModelClient } from '../../../models/client.js';
import { type Endpoint, endpointUrl, isOnThisMachine, isSoundKey } from '../../../models/endpoint.js';
import { Gate } from '../../../models/gate.js';
import { ModelError } from '../../../models/model-error.js';
import { describeEstimate, describeUsage, type Sending, type Sent, willSend } from '../../../models/wording.js';
import { CliRefusal, say, tell } from '../../output.js';
import type { ModelOptions } from './options.js';

function openCache(): FolderCache {
  const folder = cacheFolder();
  let hasWarned = false;
  return new FolderCache(folder, ({ code }) => {
    if (hasWarned) return;
    hasWarned = true;
    tell({
      en: `Replies cannot be kept in ${folder} (${code}): starting again would repeat the calls. Set XDG_CACHE_HOME to another folder.`,
      fr: `Impossible de garder les réponses dans ${folder} (${code}) : une reprise répéterait les appels. Choisissez un autre dossier avec XDG_CACHE_HOME.`,
    });
  });
}

function endpointAt(given: string, flag: string, variable: string): Endpoint {
  const url = endpointUrl(given);
  if (!url) {
    throw new CliRefusal({
      en: `${flag} must be an http or https address, such as http://127.0.0.1:8080/v1, with no password and no "?". A key goes in ${variable}.`,
      fr: `${flag} doit être une adresse http ou https, telle que http://127.0.0.1:8080/v1, sans mot de passe ni « ? ». La clé se met dans ${variable}.`,
    });
  }
  const key = process.env[variable]?.trim() || undefined;
  if (key && !isSoundKey(key)) {
    throw new CliRefusal({
      en: `${variable} holds a character that no key has, such as a space or a curly quote. Copy the key again.`,
      fr: `${variable} contient un caractère étranger aux clés, tel qu’une espace ou un guillemet courbe. Recopiez la clé.`,
    });
  }
  return { name: url, url, key };
}

/** A second model for the same work. Another endpoint has a key of its own, and never gets that of the first. */
export function openEmbeddings(client: ModelClient, address: string, model: string): ModelClient {
  if (endpointUrl(address) === client.endpoint) return client.withModel(model);
  return client.withModel(model, endpointAt(address, '--embedding-endpoint', 'PALMARES_EMBEDDING_KEY'));
}

/** Sends nothing yet. */
export function openModel(options: ModelOptions): ModelClient {
  const { model, maxCalls, maxTokens, concurrency, perMinute, timeout } = options;
  const endpoint = endpointAt(options.endpoint, '--endpoint', 'OPENAI_API_KEY');
  if (!model.trim()) throw new CliRefusal({ en: '--model needs a name.', fr: '--model demande un nom.' });
  return new ModelClient({
    endpoint,
    model,
    maxCalls,
    maxTokens,
    timeoutSeconds: timeout,
    gate: new Gate({ concurrency, perMinute }),
    cache: options.cache === false ? undefined : openCache(),
  });
}

async function answersYes(): Promise<boolean> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  reader.setPrompt(say({ en: 'Go on? [y/N] ', fr: 'Continuer ? [o/N] ' }));
  reader.prompt();
  const line = await reader[Symbol.asyncIterator]().next();
  reader.close();
  return !line.done && /^(y|yes|o|oui)$/i.test(line.value.trim());
}

async function ask(sending: Sending): Promise<void> {
  tell(willSend(sending));
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new CliRefusal({
      en: `Nothing was sent to ${sending.endpoint}. To go on, run it again with --yes.`,
      fr: `Rien n’a été envoyé à ${sending.endpoint}. Pour continuer, relancez avec --yes.`,
    });
  }
  if (!(await answersYes())) throw new CliRefusal({ en: 'Nothing was sent.', fr: 'Rien n’a été envoyé.' });
}

export interface Plan {
  sent: readonly Sent[];
  estimate: Estimate;
  /** A second model that gets the same things. */
  alsoTo?: ModelClient;
  /** For data that came from a server: writes to its audit log, before anything is sent. */
  record?: (sending: Sending) => Promise<void>;
}

/**
 * Tells the estimate, and has the sending confirmed. False with `--estimate`: the command then ends.
 * Only one's own files, sent to one's own machine, need no confirmation.
 */
export async function confirmSending(client: ModelClient, options: ModelOptions, plan: Plan): Promise<boolean> {
  const { sent, estimate, record } = plan;
  tell(describeEstimate(estimate));
  if (options.estimate) return false;
  const sending = { endpoint: client.endpoint, model: client.model, sent };
  if (!options.yes && (record || !isOnThisMachine(client.endpoint))) await ask(sending);
  const { endpoint, model } = plan.alsoTo ?? client;
  const isElsewhere = endpoint !== client.endpoint && !isOnThisMachine(endpoint);
  if (!options.yes && isElsewhere) await ask({ endpoint, model, sent });
  await record?.(sending);
  return true;
}

/** Tells what the work used, however it ends, and turns the client's errors into the command's. */
export async function withModel<Result>(client: ModelClient, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const { usage } = client;
    const resume = say({
      en: 'Run the same command again to go on from here.',
      fr: 'Relancez la même commande pour reprendre où elle en était.',
    });
    const canResume = client.resumes && usage.inputTokens > 0;
    throw new CliRefusal(canResume ? `${say(error.text)} ${resume}` : error.text, [], { code: error.code, usage });
  } finally {
    if (client.ignoresTemperature) {
      tell({
        en: 'This model takes no temperature but its own, so its replies may vary.',
        fr: 'Ce modèle n’accepte que sa propre température : ses réponses peuvent varier.',
      });
    }
    tell(describeUsage(client.usage));
  }
}
