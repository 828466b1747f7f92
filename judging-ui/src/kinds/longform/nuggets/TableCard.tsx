import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../../base/api/client';
import { Section } from '../../../base/ui';
import { DownloadButton } from '../../../campaigns/DownloadButton';
import { TaskUpload } from '../../uploads';

export function TableCard(): ReactElement {
  const { t } = useTranslation('nuggets');
  const download = <DownloadButton route="nuggets/file">{t('table.download')}</DownloadButton>;
  return (
    <Section title={t('table.title')} aside={download}>
      <TaskUpload<Schemas['NuggetFileReport']>
        route="nuggets/file"
        help={t('table.help')}
        // The server asks, if the table would replace something.
        warning=""
        outcome={({ changed }) => t('table.done', { count: changed.length })}
      />
    </Section>
  );
}
