import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { useState } from 'react';
import { api, ApiError, asFormData, type Schemas, unwrap } from '../api/client';
import { currentSession } from '../api/query-client';
import { currentLanguage } from '../i18n/language';
import type { Hints } from '../shared/ReadingOptions';

const POLL_MILLISECONDS = 300;

export interface Sending {
  file: File;
  confirm?: boolean;
  hints?: Hints;
}

export interface Progress {
  label: string;
  /** From 0 to 1; null when the end is not known. */
  fraction: number | null;
}

/** Not through the API client, since `fetch` cannot tell how much it has sent. */
export function sendFile<Data>(
  url: string,
  { file, confirm, hints }: Sending,
  onSent?: (part: number) => void,
): Promise<Data> {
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
      request.send(asFormData({ ...hints, file, confirm: confirm ? 'true' : undefined }));
    }),
  );
}

function progressOf({ progress }: Schemas['Job']): Progress {
  if (!progress) return { label: i18next.t('setup:upload.waiting'), fraction: null };
  const { step, done, total } = progress;
  if (total) return { label: step, fraction: done / total };
  return { label: `${step} (${done.toLocaleString(currentLanguage())})`, fraction: null };
}

export interface JobUpload {
  mutation: UseMutationResult<Schemas['Job'], Error, Sending>;
  progress: Progress | null;
}

/** Sends a file and follows its job. A job that fails becomes an `ApiError`, like a refused request. */
export function useJobUpload(url: string, onDone: (job: Schemas['Job']) => Promise<void>): JobUpload {
  const [progress, setProgress] = useState<Progress | null>(null);
  const mutation = useMutation({
    async mutationFn(sending: Sending) {
      const label = i18next.t('setup:upload.sending', { name: sending.file.name });
      setProgress({ label, fraction: 0 });
      const path = await sendFile<Schemas['StartedJob']>(url, sending, (fraction) => setProgress({ label, fraction }));
      for (;;) {
        const job = await unwrap(api.GET('/api/jobs/{job}', { params: { path } }));
        if (job.failure) throw new ApiError(422, job.failure.code, job.failure.message, job.problems, job.consequences);
        if (job.state === 'done') return job;
        setProgress(progressOf(job));
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      }
    },
    onSuccess: onDone,
  });
  return { mutation, progress: mutation.isPending ? progress : null };
}
