import { ScaleIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { useCases } from './queries';

export function AppealsAction(): ReactElement | null {
  const { t } = useTranslation('appeals');
  const { path } = useTask();
  const count = useCases().data?.filter(({ decision }) => !decision).length;
  if (!count) return null;
  return (
    <ButtonLink to={`${taskPath(path.campaign, path.task)}/appeals`} icon={ScaleIcon}>
      {t('action', { count })}
    </ButtonLink>
  );
}
