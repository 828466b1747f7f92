import type { Schemas } from '../base/api/client';
import { taskPath } from '../campaigns/paths';
import type { TaskScope } from '../campaigns/scope';

export type TaskPath = TaskScope['path'];
export type Source = Schemas['QuestionSource'];
export type CorpusDocument = Schemas['CorpusDocument'];

export const corpusPage = (
  { campaign, task }: TaskPath,
  view: Partial<Record<'q' | 'document' | 'question', string>>,
): string => `${taskPath(campaign, task)}/corpus?${new URLSearchParams(view)}`;
