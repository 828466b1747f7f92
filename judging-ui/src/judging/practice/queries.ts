import { useQueryClient } from '@tanstack/react-query';
import { taskKey, useTask } from '../../campaigns/scope';

export const EXAMPLES = '/api/campaigns/{campaign}/tasks/{task}/judging/examples';

/** An example from the pool settles its item, so the task's other figures move too. */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  const queryKey = taskKey(useTask().path);
  return () => client.invalidateQueries({ queryKey });
}
