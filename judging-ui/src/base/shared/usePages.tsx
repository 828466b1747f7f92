import { type ReactNode, useState } from 'react';
import { Pager } from './Pager';

const PAGE_SIZE = 50;

/** One page of a long list, and the control that turns the pages. */
export function usePages<Row>(rows: readonly Row[]): { shown: Row[]; pager: ReactNode; rewind: () => void } {
  const [wanted, setWanted] = useState(1);
  const pages = Math.ceil(rows.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(wanted, pages));
  return {
    shown: rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    rewind: () => setWanted(1),
    pager: <Pager page={page} pages={pages} onChange={(next) => setWanted(Number(next))} />,
  };
}
