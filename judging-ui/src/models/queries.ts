import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../base/api/client';
import { useGet } from '../base/ui';
import { useTask } from '../campaigns/scope';

export type LabelModel = Schemas['LabelModel'];
export type Report = Schemas['ModelReport'];
export type ModelCard = Schemas['ModelCard'];

export const MODELS = '/api/campaigns/{campaign}/tasks/{task}/judging/models';

export function useModels(): UseQueryResult<LabelModel[]> {
  return useGet(MODELS, { path: useTask().path });
}
