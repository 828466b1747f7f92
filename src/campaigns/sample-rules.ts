import type { Localized } from '../evaluation/language.js';
import { whyNoSample } from '../kinds/sampled-scores.js';
import { Refusal } from '../platform/refusal.js';
import type { Task } from './task.entity.js';
import { aboutTask } from './wording.js';

const WITH_DEPTH = {
  en: 'a sample needs every rank of its questions judged. Choose between a sample and a depth of judging.',
  fr: 'un échantillon exige que tous les rangs de ses questions soient jugés. Choisissez entre un échantillon et une profondeur de jugement.',
};

export function requireFittingSample(task: Pick<Task, 'slug' | 'kind' | 'rules' | 'judgingDepth'>): void {
  if (!task.rules.sample) return;
  const misfit = whyNoSample(task) ?? (task.judgingDepth === null ? null : WITH_DEPTH);
  if (misfit) throw new Refusal(400, 'sample-does-not-fit', aboutTask(task, misfit));
}

/** Whoever could choose the seed could try many, and keep the sample that suits them. */
export function refuseAnotherSeed(task: Task, seed: string | undefined): void {
  if (seed === undefined || seed === task.sampleSeed) return;
  const message = {
    en: 'the order of its sample was drawn with the task, and cannot change. Remove "seed" from campaign.yaml.',
    fr: 'l’ordre de son échantillon a été tiré à sa création, et ne peut pas changer. Retirez « seed » de campaign.yaml.',
  };
  throw new Refusal(409, 'sample-seed-fixed', aboutTask(task, message));
}

/** For the audit log and the list of rule changes. */
export function describeSampleRule({ rules: { sample } }: Pick<Task, 'rules'>): Localized {
  if (!sample) return { en: 'no', fr: 'non' };
  if (sample.model === null) return { en: 'yes, without a model', fr: 'oui, sans modèle' };
  return { en: `yes, with the model ${sample.model}`, fr: `oui, avec le modèle ${sample.model}` };
}
