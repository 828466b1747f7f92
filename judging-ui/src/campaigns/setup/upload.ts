import { asFormData, unwrap } from '../../base/api/client';
import { currentSession } from '../../base/api/query-client';
import { currentLanguage } from '../../base/i18n/language';
import { type Hints, requireUnchanged } from '../../base/ui';

export interface Sending {
  file: File;
  confirm?: boolean;
  hints?: Hints;
  /** From a preview: the version of what the file will replace. */
  version?: string;
}

/** Not through the API client, since `fetch` cannot tell how much it has sent. */
export async function sendFile<Data>(
  url: string,
  { file, confirm, hints, version }: Sending,
  onSent?: (part: number) => void,
): Promise<Data> {
  await requireUnchanged(file);
  return unwrap(
    new Promise<{ data: Data; error: unknown; response: Response }>((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open('POST', url);
      request.responseType = 'json';
      request.setRequestHeader('Accept-Language', currentLanguage());
      request.setRequestHeader('x-csrf-token', currentSession().csrfToken ?? '');
      request.upload.onprogress = ({ loaded, total }): void => onSent?.(total > 0 ? loaded / total : 0);
      request.onerror = (): void => reject(new Error('no answer'));
      request.onload = (): void => {
        const body: unknown = request.response;
        resolve({ data: body as Data, error: body, response: new Response(null, { status: request.status }) });
      };
      request.send(asFormData({ ...hints, version, file, confirm: confirm ? 'true' : undefined }));
    }),
  );
}
