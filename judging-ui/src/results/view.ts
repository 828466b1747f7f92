import { useMediaQuery } from '@mantine/hooks';
import { useUrlFilters } from '../base/ui';

export const BREAKDOWNS = ['main', 'types', 'tags', 'others'] as const;

/** With neither: live figures for an organizer, and the latest publication for the others. */
export interface Source {
  view?: 'published';
  publication?: number;
}

type Parameter = 'show' | 'credit' | 'details' | 'publication';

const KEPT: Parameter[] = ['publication', 'credit', 'details'];

export interface ResultsView {
  breakdown: (typeof BREAKDOWNS)[number];
  lenient: boolean;
  /** Every figure of a ranking, and not only what most readers want. */
  details: boolean;
  source: Source;
  /** The choices that a link to another page of results keeps. */
  kept: [string, string][];
  choose: (parameter: Parameter, value: string) => void;
}

/** What the reader chose to see. It is kept in the address, which can then be passed on. */
export function useResultsView(): ResultsView {
  const parameters = useUrlFilters<Parameter>();
  const number = parameters.get('publication');
  return {
    breakdown: BREAKDOWNS.find((one) => one === parameters.get('show')) ?? 'main',
    lenient: parameters.get('credit') === 'lenient',
    details: parameters.get('details') === 'on',
    source: /^[1-9]\d{0,8}$/.test(number) ? { publication: Number(number) } : {},
    kept: KEPT.filter(parameters.get).map((name) => [name, parameters.get(name)]),
    choose: (parameter, value) => parameters.set({ [parameter]: value }),
  };
}

export function useIsPhone(): boolean {
  return useMediaQuery('(max-width: 36em)', false, { getInitialValueInEffect: false });
}
