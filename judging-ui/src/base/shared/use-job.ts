import type { UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { api, ApiError, type Schemas, unwrap } from '../api/client';
import { type Action, useAction } from './use-action';

const POLL_MILLISECONDS = 300;

type Job = Schemas['Job'];

/** An action that starts a job on the server, and stays pending until the job is over. A job that fails is an error. */
export function useJob<Input = void>(
  start: (input: Input, confirm: boolean) => Promise<Schemas['StartedJob']>,
  onDone?: (job: Job) => void,
): UseMutationResult<Job, Error, Input> & Action & Pick<Job, 'progress'> {
  const [progress, setProgress] = useState<Job['progress']>(null);

  async function follow(input: Input, confirm: boolean): Promise<Job> {
    setProgress(null);
    const path = await start(input, confirm);
    for (;;) {
      const job = await unwrap(api.GET('/api/jobs/{job}', { params: { path } }));
      if (job.failure) throw new ApiError(422, job.failure.code, job.failure.message, job.problems);
      if (job.state === 'done') return job;
      setProgress(job.progress);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  return { ...useAction(follow, onDone), progress };
}
