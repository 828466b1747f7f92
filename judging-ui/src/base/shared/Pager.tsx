import { Pagination } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  page: number;
  pages: number;
  onChange: (page: string) => void;
}

export function Pager({ page, pages, onChange }: Props): ReactElement | null {
  const { t } = useTranslation();
  if (pages <= 1) return null;
  return (
    <Pagination
      total={pages}
      value={page}
      onChange={(next) => onChange(String(next))}
      withControls={false}
      getItemProps={(number) => ({ 'aria-label': t('page', { number }) })}
    />
  );
}
