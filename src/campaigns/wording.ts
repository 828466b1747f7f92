import type { Localized } from '../evaluation/language.js';

const SHOWN_IDS = 10;

export function aboutTask({ slug }: { slug: string }, { en, fr }: Localized): Localized {
  return { en: `${slug}: ${en}`, fr: `${slug} : ${fr}` };
}

/** The first few ids and the number of the others; empty when there is none. */
export function someIds(things: readonly { id: string }[]): string {
  const shown = things.slice(0, SHOWN_IDS).map(({ id }) => id);
  return shown.join(', ') + (things.length > SHOWN_IDS ? `, +${things.length - SHOWN_IDS}` : '');
}
