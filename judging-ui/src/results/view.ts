import { useMediaQuery } from '@mantine/hooks';
import { useSearchParams } from 'react-router';

export const BREAKDOWNS = ['main', 'types', 'tags', 'others'] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

/** With neither: live figures for an organizer, and the latest publication for the others. */
export interface Source {
  view?: 'published';
  publication?: number;
}

export interface ResultsView {
  breakdown: Breakdown;
  lenient: boolean;
  /** Every figure of a ranking, and not only what most readers want. */
  details: boolean;
  source: Source;
  choose: (parameter: 'show' | 'credit' | 'details' | 'publication', value: string) => void;
}

/** What the reader chose to see. It is kept in the address, which can then be passed on. */
export function useResultsView(): ResultsView {
  const [parameters, setParameters] = useSearchParams();
  const number = parameters.get('publication') ?? '';
  return {
    breakdown: BREAKDOWNS.find((one) => one === parameters.get('show')) ?? 'main',
    lenient: parameters.get('credit') === 'lenient',
    details: parameters.get('details') === 'on',
    source: /^[1-9]\d{0,8}$/.test(number) ? { publication: Number(number) } : {},
    choose: (parameter, value) =>
      setParameters(
        Object.entries({ ...Object.fromEntries(parameters), [parameter]: value }).filter(([, given]) => given !== ''),
        { replace: true, preventScrollReset: true },
      ),
  };
}

export function useIsPhone(): boolean {
  return useMediaQuery('(max-width: 36em)', false, { getInitialValueInEffect: false });
}
