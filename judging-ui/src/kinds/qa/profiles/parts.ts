import i18next from 'i18next';
import { lazy } from 'react';
import type { ResultParts } from '../../result-parts';
import { FunnelCard } from './FunnelCard';

export const qaResultParts: ResultParts = {
  RunCard: FunnelCard,
  // The chart library is large.
  Charts: lazy(() => import('./ProfileCharts')),
  exports: [{ route: 'trec', label: () => i18next.t('qa:trec') }],
};
