import { Pagination } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';

const PAGE_SIZE = 50;

/** One page of a long list, and the control that turns the pages. */
export function usePages<Row>(rows: readonly Row[]): { shown: Row[]; pager: ReactNode; rewind: () => void } {
  const { t } = useTranslation('campaigns');
  const [wanted, setWanted] = useState(1);
  const total = Math.ceil(rows.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(wanted, total));
  return {
    shown: rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    rewind: () => setWanted(1),
    pager: total > 1 && (
      <Pagination
        total={total}
        value={page}
        onChange={setWanted}
        withControls={false}
        getItemProps={(number) => ({ 'aria-label': t('page', { number }) })}
      />
    ),
  };
}
