import { imageTypeOf } from '../formats/images.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import type { Part } from '../models/requests.js';
import { type AskedQuestion, SystemRefusal } from './system.js';

export const MOST_IMAGE_BYTES = 20 * 2 ** 20;

/** Null if there is no such image. It may stop reading once past `MOST_IMAGE_BYTES`. */
export type ImageSource = (path: string) => Promise<Uint8Array | null>;

/** A question without its image would count against the model, so a missing one is refused. */
export async function imagesOf({ id, fields }: AskedQuestion, source: ImageSource | undefined): Promise<Part[]> {
  const path = fields['image'];
  if (!path) return [];
  const mediaType = imageTypeOf(path);
  const bytes = mediaType && (await source?.(path));
  if (bytes && bytes.length <= MOST_IMAGE_BYTES) return [{ type: 'image', mediaType, bytes }];
  const most = MOST_IMAGE_BYTES / 2 ** 20;
  throw new SystemRefusal({
    en: `The image ${quoteEn(path)} of question ${quoteEn(id)} ${bytes ? `is over ${most} MiB` : 'is missing'}. Give the task’s images, or send none with the setting images=off.`,
    fr: `L’image ${quoteFr(path)} de la question ${quoteFr(id)} ${bytes ? `dépasse ${most} Mio` : 'manque'}. Donnez les images de la tâche, ou n’en envoyez aucune avec le réglage images=off.`,
  });
}
