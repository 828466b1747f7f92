import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, taskKey, useTask } from '../../campaigns/scope';
import { notifySuccess } from '../../base/shared/notify';

export type Progress = Schemas['JudgingProgress'];
export type Judge = Schemas['JudgeProgress'];
export type AgreementGroup = Schemas['AgreementGroup'];

export const JUDGING = '/api/campaigns/{campaign}/tasks/{task}/judging';

export function useProgress(): UseQueryResult<Progress> {
  const { path } = useTask();
  return useQuery({
    queryKey: [...taskKey(path), 'judging-progress'],
    queryFn: () => unwrap(api.GET(`${JUDGING}/progress`, { params: { path } })),
    refetchInterval: 15_000,
  });
}

/** `act` resolves to the words that tell what was done. */
export function useControl<Input = void>(
  act: (input: Input) => Promise<string>,
  onDone: () => void,
): UseMutationResult<string, Error, Input> {
  const { path } = useTask();
  const client = useQueryClient();
  return useMutation({
    mutationFn: act,
    async onSuccess(message) {
      onDone();
      notifySuccess(message);
      await client.invalidateQueries({ queryKey: campaignKey(path.campaign) });
    },
  });
}
