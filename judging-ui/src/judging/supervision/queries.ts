import type { Schemas } from '../../base/api/client';

export type Progress = Schemas['JudgingProgress'];
export type Judge = Schemas['JudgeProgress'];
export type AgreementGroup = Schemas['AgreementGroup'];

export const JUDGING = '/api/campaigns/{campaign}/tasks/{task}/judging';
