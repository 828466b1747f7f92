import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { useGet } from '../base/ui';
import { DownloadButton } from '../campaigns/DownloadButton';
import { useTask } from '../campaigns/scope';
import { useKind } from './queries';

export function useImages(): UseQueryResult<Schemas['ImagesStatus']> {
  const { path } = useTask();
  return useGet(
    '/api/campaigns/{campaign}/tasks/{task}/images',
    { path },
    { enabled: useKind()?.takesImages === true },
  );
}

export function ImagesButton(): ReactElement | null {
  const { t } = useTranslation('kinds');
  if (!useImages().data?.bytes) return null;
  return <DownloadButton route="images/file">{t('images.download')}</DownloadButton>;
}
