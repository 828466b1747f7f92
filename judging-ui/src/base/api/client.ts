import i18next from 'i18next';
import createClient from 'openapi-fetch';
import type { paths } from '../../../../src/cli/remote/api.generated';
import type { Reply } from '../../../../src/cli/remote/transfer';
import { currentLanguage } from '../i18n/language';
import { ApiError } from './error';
import { currentSession, queryClient, SESSION_KEY, setSession, SIGNED_OUT } from './query-client';
import type { Schemas } from './schemas';

export { asFormData } from '../../../../src/cli/remote/transfer';
export { ApiError, messageOf } from './error';
export type { Schemas } from './schemas';

export const api = createClient<paths>();

api.use({
  onRequest({ request }): void {
    const { csrfToken } = currentSession();
    request.headers.set('Accept-Language', currentLanguage());
    if (csrfToken && !request.headers.has('x-csrf-token')) request.headers.set('x-csrf-token', csrfToken);
  },
});

/** Returns the data of a call such as `api.GET(…)`, or throws an `ApiError`. */
export async function unwrap<Data>(call: Promise<Reply<Data>>): Promise<Data> {
  const { data, error, response } = await call.catch((cause: unknown) => {
    if (cause instanceof DOMException && cause.name === 'AbortError') throw cause;
    throw new ApiError(0, 'network', i18next.t('errors.network'));
  });
  if (response.ok) return data as Data;

  // A proxy in front of the server answers in its own way.
  const { status } = response;
  const body = (error ?? {}) as Partial<Schemas['Error']>;
  const { code = 'unknown', message = i18next.t('errors.status', { status: String(status) }), problems } = body;
  if (code === 'sign-in-needed') {
    setSession(SIGNED_OUT);
    if (currentSession().expired) throw new ApiError(status, code, i18next.t('errors.expired'));
  }
  // Someone signed in again in another tab.
  if (code === 'csrf') void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  throw new ApiError(status, code, message, problems, body.consequences, body.conflicts);
}

/** The address of a download link, which cannot say its language in a header. */
export function downloadUrl(path: string): string {
  return `${path}${path.includes('?') ? '&' : '?'}language=${currentLanguage()}`;
}
