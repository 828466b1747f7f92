import i18next from 'i18next';
import type { Schemas } from './schemas';

/** A refusal by the server, in the viewer's language. Status 0 means that no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly problems?: Schemas['Problem'][],
    readonly consequences?: string[],
    readonly conflicts?: Schemas['EditConflict'][],
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : i18next.t('errors.unexpected');
}

/** No answer came, or none from a server that works: the same request may well succeed later. */
export function isUnreachable(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}
