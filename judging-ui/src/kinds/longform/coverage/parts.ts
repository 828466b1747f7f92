import { lazy } from 'react';
import type { ResultParts } from '../../result-parts';

// The chart library is large.
export const longformResultParts: ResultParts = { Charts: lazy(() => import('./CoverageCharts')) };
