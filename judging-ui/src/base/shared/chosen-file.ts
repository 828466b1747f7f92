import i18next from 'i18next';
import { ApiError } from '../api/error';

/**
 * A browser refuses to send a file that has changed on disk since it was chosen, and reports a network failure.
 * Reading its first byte tells the two apart.
 */
export async function requireUnchanged(file: File): Promise<File> {
  try {
    await file.slice(0, 1).arrayBuffer();
    return file;
  } catch {
    throw new ApiError(400, 'file-changed', i18next.t('errors.fileChanged', { name: file.name }));
  }
}
