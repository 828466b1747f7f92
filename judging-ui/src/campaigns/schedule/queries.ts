import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { useTask } from '../scope';

export type Schedule = Schemas['Schedule'];

export function useSchedule(): UseQueryResult<Schedule> {
  const { path } = useTask();
  return useGet('/api/campaigns/{campaign}/tasks/{task}/schedule', { path });
}
