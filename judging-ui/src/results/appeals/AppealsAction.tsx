import { Button } from '@mantine/core';
import { IconScale } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { useCases } from './queries';

export function AppealsAction(): ReactElement | null {
  const { t } = useTranslation('appeals');
  const { path } = useTask();
  const count = useCases().data?.filter(({ decision }) => !decision).length;
  if (!count) return null;
  return (
    <Button
      component={Link}
      to={`${taskPath(path.campaign, path.task)}/appeals`}
      leftSection={<IconScale size={18} aria-hidden />}
    >
      {t('action', { count })}
    </Button>
  );
}
