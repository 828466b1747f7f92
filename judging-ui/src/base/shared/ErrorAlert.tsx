import { Alert, Button, Group } from '@mantine/core';
import { TriangleAlertIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { messageOf } from '../api/client';

interface Props {
  /** Nothing is shown without one, so a mutation's `error` can be passed as it is. */
  error: unknown;
  title?: string;
  onRetry?: () => void;
}

export function ErrorAlert({ error, title, onRetry }: Props): ReactElement | null {
  const { t } = useTranslation();
  if (!error) return null;
  return (
    <Alert color="red" title={title} icon={<TriangleAlertIcon aria-hidden />}>
      <Group justify="space-between" align="flex-start">
        {messageOf(error)}
        {onRetry && (
          <Button variant="default" size="compact-sm" onClick={onRetry}>
            {t('retry')}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
