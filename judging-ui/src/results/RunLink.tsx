import { Anchor } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { campaignPath } from '../campaigns/paths';

interface Props {
  task: string;
  run: string;
  subset?: string;
  question?: string;
  /** For a figure, in a table that is full of them. */
  quiet?: boolean;
  children: ReactNode;
}

/** To a run's page, with the same figures and the same credit as here. */
export function RunLink({ task, run, subset, question, quiet, children }: Props): ReactElement {
  const { campaign = '' } = useParams();
  const [current] = useSearchParams();
  const kept = {
    publication: current.get('publication'),
    credit: current.get('credit'),
    details: current.get('details'),
  };
  const wanted = Object.entries({ ...kept, subset: subset === 'all' ? null : subset, question });
  const search = new URLSearchParams(wanted.filter((entry): entry is [string, string] => Boolean(entry[1])));
  const pathname = `${campaignPath(campaign)}/results/${encodeURIComponent(task)}/${run}`;
  return (
    <Anchor
      component={Link}
      to={{ pathname, search: search.toString() }}
      inherit
      {...(quiet && { c: 'inherit', underline: 'hover' })}
    >
      {children}
    </Anchor>
  );
}
