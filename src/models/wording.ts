// What a command, a page and the audit log say of a model's work.
import { both, type Language, type Localized } from '../evaluation/language.js';
import type { Usage } from './budget.js';
import type { Estimate } from './client.js';

/** What of a task can go to an endpoint. */
export const SENT = ['questions', 'key', 'nuggets', 'guidelines', 'documents', 'images', 'answers'] as const;
export type Sent = (typeof SENT)[number];

const SENT_NAMES: Record<Sent, Localized> = {
  questions: both('the questions', 'les questions'),
  key: both('the key', 'le corrigé'),
  nuggets: both('the nuggets', 'les pépites'),
  guidelines: both('the guidelines and practice examples', 'les consignes et exemples d’entraînement'),
  documents: both('documents', 'des documents'),
  images: both('the images', 'les images'),
  answers: both('teams’ answers', 'les réponses des équipes'),
};

export interface Sending {
  endpoint: string;
  model: string;
  sent: readonly Sent[];
}

function listOf(sent: readonly Sent[], language: Language): string {
  const names = SENT.filter((one) => sent.includes(one)).map((one) => SENT_NAMES[one][language]);
  return new Intl.ListFormat(language === 'en' ? 'en-GB' : language).format(names);
}

export function willSend({ endpoint, model, sent }: Sending): Localized {
  return {
    en: `This sends ${listOf(sent, 'en')} to the endpoint ${endpoint}, for the model ${model}. Whoever runs it can read and keep them.`,
    fr: `Cette action envoie ${listOf(sent, 'fr')} au service ${endpoint}, pour le modèle ${model}. Son exploitant peut les lire et les conserver.`,
  };
}

export function hasSent({ endpoint, model, sent }: Sending): Localized {
  return {
    en: `Sent ${listOf(sent, 'en')} to the endpoint ${endpoint}, for the model ${model}`,
    fr: `A envoyé ${listOf(sent, 'fr')} au service ${endpoint}, pour le modèle ${model}`,
  };
}

const en = (count: number): string => count.toLocaleString('en');
const fr = (count: number): string => count.toLocaleString('fr');

function callsOf(calls: number): Localized {
  return { en: `${en(calls)} call${calls === 1 ? '' : 's'}`, fr: `${fr(calls)} appel${calls > 1 ? 's' : ''}` };
}

function fromCache(cached: number): Localized {
  return cached ? both(` Replies in the cache: ${en(cached)}.`, ` Réponses en cache : ${fr(cached)}.`) : both('', '');
}

export function describeEstimate({ calls, cached, inputTokens, mostOutputTokens }: Estimate): Localized {
  return {
    en: `Estimate: ${callsOf(calls).en}, about ${en(inputTokens)} tokens in and at most ${en(mostOutputTokens)} out.${fromCache(cached).en}`,
    fr: `Estimation : ${callsOf(calls).fr}, environ ${fr(inputTokens)} tokens en entrée et au plus ${fr(mostOutputTokens)} en sortie.${fromCache(cached).fr}`,
  };
}

export function describeUsage({ calls, cached, inputTokens, outputTokens, guessed }: Usage): Localized {
  const about = guessed ? both('about ', 'environ ') : both('', '');
  return {
    en: `Used: ${callsOf(calls).en}, ${about.en}${en(inputTokens)} tokens in and ${en(outputTokens)} out.${fromCache(cached).en}`,
    fr: `Consommé : ${callsOf(calls).fr}, ${about.fr}${fr(inputTokens)} tokens en entrée et ${fr(outputTokens)} en sortie.${fromCache(cached).fr}`,
  };
}

/** Null where there is none. */
export interface SetCaps {
  maxCalls: number | null;
  maxTokens: number | null;
}

export function describeCaps({ maxCalls, maxTokens }: SetCaps): Localized[] {
  if (maxCalls === null && maxTokens === null) return [];
  const list = (language: Language, calls: string): string =>
    [
      maxCalls !== null && `${maxCalls.toLocaleString(language)} ${calls}`,
      maxTokens !== null && `${maxTokens.toLocaleString(language)} tokens`,
    ]
      .filter(Boolean)
      .join(', ');
  return [both(`It stops at: ${list('en', 'calls')}.`, `Il s’arrête à : ${list('fr', 'appels')}.`)];
}
