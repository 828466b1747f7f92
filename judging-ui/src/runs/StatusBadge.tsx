import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Run } from './queries';

export const STATUS_COLORS: Record<Run['status'], string> = {
  checking: 'ink',
  accepted: 'teal',
  refused: 'red',
  failed: 'red',
  replaced: 'gray',
  withdrawn: 'gray',
};

export function StatusBadge({ status }: Pick<Run, 'status'>): ReactElement {
  const { t } = useTranslation('runs');
  return (
    <Badge color={STATUS_COLORS[status]} miw="max-content">
      {t(`status.${status}`)}
    </Badge>
  );
}
