import type { Contributions } from './slots';

// Contributed components must not import this file, which would then load before they are defined.
const features = Object.values(
  import.meta.glob<Contributions>('../**/contributions.{ts,tsx}', { eager: true, import: 'default' }),
);

function gather<Entry extends { order: number }>(of: (feature: Contributions) => Entry[] | undefined): Entry[] {
  return features.flatMap((feature) => of(feature) ?? []).sort((a, b) => a.order - b.order);
}

export const registry: Required<Contributions> = {
  campaignTabs: gather((feature) => feature.campaignTabs),
  campaignCards: gather((feature) => feature.campaignCards),
  banners: gather((feature) => feature.banners),
  taskTabs: gather((feature) => feature.taskTabs),
  taskCards: gather((feature) => feature.taskCards),
  taskSideCards: gather((feature) => feature.taskSideCards),
  questionFileCards: gather((feature) => feature.questionFileCards),
  runCards: gather((feature) => feature.runCards),
  judgingCards: gather((feature) => feature.judgingCards),
  modelCards: gather((feature) => feature.modelCards),
  taskActions: gather((feature) => feature.taskActions),
};
