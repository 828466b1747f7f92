import { groupBy } from '../../evaluation/collections.js';
import type { Agreement } from '../../evaluation/statistics/agreement.js';
import { matchOf } from '../../evaluation/statistics/model-agreement.js';
import { itemTypeOf } from '../../judging/item-types.js';
import type { StoredModel } from '../../judging/models/model-labels.store.js';
import { headerOf } from '../../outputs/workbook/series.js';
import type { LiveTask } from '../live-task.js';
import type { StoredCard } from './report-card.js';
import type { ModelCard, ModelReport } from './report-cards.dto.js';

export function showJudges(agreement: readonly Agreement[]): ModelReport['judges'] {
  const overall = agreement.filter(({ judges, items }) => !judges && items > 0);
  return [...groupBy(overall, ({ unit }) => unit)].map(([unit, rows]) => {
    const rowOf = (name: string): Agreement | undefined => rows.find(({ measure }) => measure === name);
    const raw = rowOf('raw_agreement');
    const kappa = rowOf('cohen_kappa') ?? rowOf('krippendorff_alpha');
    return { unit, items: raw?.items ?? 0, agreement: raw?.value ?? null, kappa: kappa?.value ?? null };
  });
}

/** With the names that runs and teams have now. */
export function showCard({ ranking, layout, setup }: LiveTask, model: StoredModel, card: StoredCard): ModelCard {
  const runs = new Map(ranking.runs.map(({ id, name, team }) => [id, { name, team }]));
  const teams = new Map(ranking.runs.map(({ teamId, team }) => [teamId, team]));
  const measured = { measures: ranking.measures, layout };
  const byUnit = groupBy(card.cells, ({ unit }) => unit);
  const scales = itemTypeOf(ranking).scales(setup.rules);
  return {
    id: model.id,
    model: model.name,
    inUse: model.inUse,
    pool: card.pool,
    agreement: scales.flatMap(({ id: unit }) => {
      const cells = byUnit.get(unit);
      const judgesAccuracy = card.judges.find((one) => one.unit === unit)?.accuracy ?? null;
      return cells ? { unit, ...matchOf(cells), judgesAccuracy, cells } : [];
    }),
    questions: card.questions,
    scores: card.scores.map((series) => ({
      ...series,
      title: { en: headerOf(measured, series, 'en'), fr: headerOf(measured, series, 'fr') },
      runs: series.runs.flatMap((run) => {
        const named = runs.get(run.id);
        return named ? { ...run, ...named } : [];
      }),
    })),
    length: card.biases.length,
    teams: card.biases.teams
      .map((lean) => ({ ...lean, team: teams.get(lean.team) ?? '' }))
      .sort((a, b) => b.mean - a.mean),
  };
}
