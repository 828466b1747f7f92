import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { PageLink } from '../base/ui';
import { campaignPath } from '../campaigns/paths';
import { useResultsView } from './view';

interface Props {
  task: string;
  run: string;
  subset?: string;
  question?: string;
  /** For a figure, in a table that is full of them. */
  quiet?: boolean;
  /** Only its content is shown: the reader may not open this run, or there is nothing to see. */
  disabled?: boolean;
  children: ReactNode;
}

/** To a run's page, with the same figures and the same credit as here. */
export function RunLink({ task, run, subset, question, quiet, disabled, children }: Props): ReactNode {
  const { campaign = '' } = useParams();
  const search = new URLSearchParams(useResultsView().kept);
  if (disabled) return children;
  if (subset && subset !== 'all') search.set('subset', subset);
  if (question) search.set('question', question);
  const pathname = `${campaignPath(campaign)}/results/${encodeURIComponent(task)}/${run}`;
  return (
    <PageLink to={{ pathname, search: search.toString() }} inherit {...(quiet && { c: 'inherit', underline: 'hover' })}>
      {children}
    </PageLink>
  );
}
