import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';

export type Progress = Schemas['JudgingProgress'];
export type Judge = Schemas['JudgeProgress'];
export type AgreementGroup = Schemas['AgreementGroup'];

export const JUDGING = '/api/campaigns/{campaign}/tasks/{task}/judging';

export function useProgress(): UseQueryResult<Progress> {
  const { path } = useTask();
  return useGet(`${JUDGING}/progress`, { path }, { refetchInterval: 15_000 });
}
