import type { ComponentType } from 'react';
import type { PartProps } from '../results/analysis/part';

/** What one kind adds to the pages of results. The public page shows them too, so they cannot rely on a campaign. */
export interface ResultParts {
  /** On a run's page, below its scores. */
  RunCard?: ComponentType<{ task: string; run: string }>;
  /** After the charts that all kinds have. `runs` are their names, best first. */
  Charts?: ComponentType<PartProps & { runs: string[] }>;
  /** Further downloads for those who may open a run, by their route under `exports/`. Each has a `preparation`. */
  exports?: { route: string; label: () => string; forOrganizers?: true }[];
}
