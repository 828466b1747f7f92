import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { Transfer, type TransferProgress } from '../../../../src/cli/remote/transfer';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { currentSession } from '../../base/api/query-client';
import { browserStore } from '../../base/storage';
import { requireUnchanged } from '../../base/ui';
import type { Sending } from './upload';

/** What this browser had under way, kept across a reload. */
interface Unfinished {
  name: string;
  started?: { job: string; upload: string };
}

export interface JobUpload {
  /** Without a file, it follows the job that an earlier page started. Its data is null after a cancellation. */
  mutation: UseMutationResult<Schemas['Job'] | null, Error, Partial<Sending>>;
  progress: TransferProgress | null;
  /** The file under way, or the one that was cut short. */
  name: string | null;
  cancel: () => void;
}

/** By form. A transfer outlives its page when the user moves within the app, and the next page takes it over. */
const running = new Map<
  string,
  { outcome: Promise<Schemas['Job'] | null>; control: AbortController; show: (progress: TransferProgress) => void }
>();

/** Sends a file in parts and follows its job. A job that fails becomes an `ApiError`, like a refused request. */
export function useJobUpload(
  form: string,
  start: (body: Schemas['FromUpload']) => Promise<Schemas['StartedJob']>,
  onDone: (job: Schemas['Job']) => Promise<void>,
): JobUpload {
  const key = `palmares-upload ${currentSession().user?.id} ${form}`;
  const recall = (): Unfinished | null => browserStore.read(key);
  const [progress, setProgress] = useState<TransferProgress | null>(null);

  async function run(
    { file, hints, confirm = false }: Partial<Sending>,
    signal: AbortSignal,
  ): Promise<Schemas['Job'] | null> {
    const transfer = new Transfer({ api, unwrap, signal, onProgress: (now) => running.get(key)?.show(now) });
    let started = recall()?.started;
    if (file) {
      await requireUnchanged(file);
      browserStore.write(key, { name: file.name });
      const upload = await transfer.send(file, file.name, String(file.lastModified)).catch(async (error: unknown) => {
        // It may also change while its parts are being sent.
        await requireUnchanged(file);
        throw error;
      });
      if (upload === null) {
        browserStore.remove(key);
        return null;
      }
      started = { upload, job: (await start({ upload, confirm, encoding: hints?.encoding })).job };
      browserStore.write(key, { name: file.name, started });
    }
    if (!started) return null;
    const job = await transfer.follow(started.job, started.upload);
    browserStore.remove(key);
    if (job.failure?.code === 'cancelled') return null;
    if (job.failure) throw new ApiError(422, job.failure.code, job.failure.message, job.problems, job.consequences);
    await onDone(job);
    return job;
  }

  const mutation = useMutation({
    networkMode: 'always',
    mutationFn(sending: Partial<Sending>) {
      setProgress({ stage: sending.file ? 'sending' : 'storing', done: 0, total: null, secondsLeft: null });
      const current = running.get(key);
      if (current) return Object.assign(current, { show: setProgress }).outcome;
      const control = new AbortController();
      const outcome = run(sending, control.signal)
        .catch((error: unknown) => {
          // Only a lost connection or login leaves something to resume.
          if (!(error instanceof ApiError && [0, 401, 502, 503, 504].includes(error.status))) browserStore.remove(key);
          throw error;
        })
        .finally(() => running.delete(key));
      running.set(key, { outcome, control, show: setProgress });
      return outcome;
    },
  });

  const { mutate } = mutation;
  const rejoined = useRef<string>(null);
  useEffect(() => {
    if (rejoined.current !== key && (running.has(key) || browserStore.read<Unfinished>(key)?.started)) mutate({});
    rejoined.current = key;
  }, [key, mutate]);

  return {
    mutation,
    progress: mutation.isPending ? progress : null,
    name: recall()?.name ?? null,
    cancel: () => running.get(key)?.control.abort(),
  };
}
