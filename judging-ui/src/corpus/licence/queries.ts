import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { organizes, useTask } from '../../campaigns/scope';

export function useLicence(): UseQueryResult<Schemas['Licence']> {
  const { path } = useTask();
  return useGet('/api/campaigns/{campaign}/tasks/{task}/licence', { path });
}

export function useMustAcceptLicence(): boolean {
  const { task } = useTask();
  const { data } = useLicence();
  return !organizes(task) && data !== undefined && data.text !== '' && data.acceptedAt === null;
}
