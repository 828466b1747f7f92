import { GemIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import type { ActionProps } from '../../../campaigns/slots';
import { nextWithout, nuggetsPage, useNuggetCounts } from './queries';

export function NuggetsAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path } = useTask();
  const counts = useNuggetCounts().data ?? [];
  const count = counts.filter(({ nuggets }) => nuggets === 0).length;
  return (
    <ButtonLink to={nuggetsPage(path, nextWithout(counts))} variant={count === 0 ? 'default' : variant} icon={GemIcon}>
      {count === 0 ? t('action.review') : t('action.write', { count })}
    </ButtonLink>
  );
}
