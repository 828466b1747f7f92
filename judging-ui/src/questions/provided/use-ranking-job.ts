import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { useState } from 'react';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { notifySuccess } from '../../base/ui';
import { taskApiPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { sendFile, type Sending } from '../../campaigns/setup/upload';
import { PROVIDED } from './queries';

const POLL_MILLISECONDS = 300;

export interface RankingJob {
  /** Takes another engine's ranking, or null for the built-in search. */
  mutation: UseMutationResult<Schemas['Job'], Error, Sending | null>;
  progress: Schemas['Job']['progress'];
}

export function useRankingJob(refresh: () => Promise<unknown>): RankingJob {
  const { path } = useTask();
  const [progress, setProgress] = useState<RankingJob['progress']>(null);
  const mutation = useMutation({
    async mutationFn(sending: Sending | null) {
      setProgress(null);
      const started = await (sending
        ? sendFile<Schemas['StartedJob']>(`${taskApiPath(path.campaign, path.task)}/provided-documents/file`, sending)
        : unwrap(api.POST(PROVIDED, { params: { path } })));
      for (;;) {
        const job = await unwrap(api.GET('/api/jobs/{job}', { params: { path: started } }));
        if (job.failure) throw new ApiError(422, job.failure.code, job.failure.message, job.problems);
        if (job.state === 'done') return job;
        setProgress(job.progress);
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      }
    },
    async onSuccess() {
      await refresh();
      notifySuccess(i18next.t('provided:saved'));
    },
  });
  return { mutation, progress };
}
