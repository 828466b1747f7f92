import type { UseQueryResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { notifySuccess, useGet } from '../../base/ui';
import { useTask } from '../scope';

export function useTaskSettings(): UseQueryResult<Schemas['TaskSettings']> {
  const { path } = useTask();
  return useGet('/api/campaigns/{campaign}/tasks/{task}/settings', { path });
}

export function useCorpusPreview(): UseQueryResult<Schemas['CorpusPreview']> {
  const { path } = useTask();
  return useGet('/api/campaigns/{campaign}/tasks/{task}/corpus/preview', { path });
}

interface TaskSaving {
  send: (body: Schemas['TaskEdit']) => Promise<Schemas['SavedSettings']>;
  onSaved: (saved: Schemas['SavedSettings']) => void;
}

/** The options of `useEdit` that all the forms of a task's settings share. */
export function useTaskSaving(goOn?: () => void): TaskSaving {
  const { path } = useTask();
  return {
    send: (body) => unwrap(api.PATCH('/api/campaigns/{campaign}/tasks/{task}', { params: { path }, body })),
    onSaved({ consequences }): void {
      if (!goOn || consequences.length > 0) notifySuccess([i18next.t('setup:saved'), ...consequences].join(' '));
      goOn?.();
    },
  };
}
