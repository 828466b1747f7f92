import { useSearchParams } from 'react-router';

export const BREAKDOWNS = ['main', 'types', 'others'] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export interface ResultsView {
  breakdown: Breakdown;
  lenient: boolean;
  /** An organizer's look at the latest publication, in place of the live figures. */
  source: 'published' | undefined;
  choose: (parameter: 'show' | 'credit' | 'view', value: string) => void;
}

/** What the reader chose to see. It is kept in the address, which can then be passed on. */
export function useResultsView(): ResultsView {
  const [parameters, setParameters] = useSearchParams();
  return {
    breakdown: BREAKDOWNS.find((one) => one === parameters.get('show')) ?? 'main',
    lenient: parameters.get('credit') === 'lenient',
    source: parameters.get('view') === 'published' ? 'published' : undefined,
    choose: (parameter, value) =>
      setParameters(
        { ...Object.fromEntries(parameters), [parameter]: value },
        { replace: true, preventScrollReset: true },
      ),
  };
}
