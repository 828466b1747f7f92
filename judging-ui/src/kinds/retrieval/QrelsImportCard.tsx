import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/schemas';
import { Section, useArchived } from '../../base/ui';
import { TaskUpload } from '../uploads';

export function QrelsImportCard(): ReactElement | null {
  const { t } = useTranslation(['retrieval', 'graded']);
  if (useArchived()) return null;
  return (
    <Section title={t('import.title')}>
      <TaskUpload<Schemas['JudgmentFileReport']>
        route="judging/file"
        help={t('import.help')}
        warning={t('import.warning')}
        outcome={({ judgments }) => t('graded:import.done', { count: judgments })}
      />
    </Section>
  );
}
