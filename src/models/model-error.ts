import { both, type Localized } from '../evaluation/language.js';

export type ModelErrorCode =
  | 'cap'
  | 'stopped'
  | 'denied'
  | 'not-found'
  | 'redirected'
  | 'unreachable'
  | 'rate-limited'
  | 'timed-out'
  | 'rejected'
  | 'failed'
  | 'malformed';

/** These may be due to one request. After any other, the next request would fare no better. */
const OF_ONE_CALL: readonly ModelErrorCode[] = ['timed-out', 'rejected', 'failed', 'malformed'];

/** A call that got no reply. It has no `cause`, and its text holds no key, so it may be shown and stored. */
export class ModelError extends Error {
  override readonly name = 'ModelError';

  constructor(
    readonly code: ModelErrorCode,
    readonly text: Localized,
    /** The work should stop, and be resumed later. */
    readonly isFatal = !OF_ONE_CALL.includes(code),
  ) {
    super(text.en);
  }
}

export const stopped = (): ModelError =>
  new ModelError('stopped', both('The work was stopped.', 'Le travail a été arrêté.'));

export function capReached(what: 'calls' | 'tokens', cap: number): ModelError {
  return new ModelError('cap', {
    en: `One more call could pass the cap on ${what} (${cap.toLocaleString('en')}).`,
    fr: `Un appel de plus pourrait dépasser le plafond ${what === 'calls' ? 'd’appels' : 'de tokens'} (${cap.toLocaleString('fr')}).`,
  });
}

export function tooManyFailures(count: number, last: ModelError): ModelError {
  const text = {
    en: `${count} calls in a row have failed. ${last.text.en}`,
    fr: `${count} appels de suite ont échoué. ${last.text.fr}`,
  };
  return new ModelError(last.code, text, true);
}

export type EndpointFault = Exclude<ModelErrorCode, 'cap' | 'stopped'>;

const FAULTS: Record<EndpointFault, Localized> = {
  denied: both('refused the key, or needs one', 'a refusé la clé, ou en demande une'),
  'not-found': both(
    'has no such model or route. Check the model’s name, and the address, which usually ends in /v1',
    'n’a pas ce modèle ou cette route. Vérifiez le nom du modèle et l’adresse, qui finit d’ordinaire par /v1',
  ),
  redirected: both(
    'redirects to another address, which is never followed. Name that address instead',
    'redirige vers une autre adresse, qui n’est jamais suivie. Indiquez plutôt cette adresse',
  ),
  unreachable: both('cannot be reached', 'est injoignable'),
  'rate-limited': both('takes no more calls for now', 'n’accepte plus d’appels pour le moment'),
  'timed-out': both('did not reply in time', 'n’a pas répondu à temps'),
  rejected: both('refused the request', 'a refusé la requête'),
  failed: both('failed', 'a échoué'),
  malformed: both(
    'sent something that is not an OpenAI-compatible reply',
    'a envoyé autre chose qu’une réponse compatible avec OpenAI',
  ),
};

export function endpointFault(code: EndpointFault, endpoint: string, detail = ''): ModelError {
  const more = detail && ` (${detail})`;
  return new ModelError(code, {
    en: `The endpoint ${endpoint} ${FAULTS[code].en}${more}.`,
    fr: `Le service ${endpoint} ${FAULTS[code].fr}${more}.`,
  });
}
