import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/schemas';
import { Section, useArchived } from '../../base/ui';
import { useKind } from '../queries';
import { TaskUpload } from '../uploads';

export function GradeImportCard(): ReactElement | null {
  const { t } = useTranslation('graded');
  const columns = useKind()?.voteColumns.join(', ') ?? '';
  if (useArchived()) return null;
  return (
    <Section title={t('import.title')}>
      <TaskUpload<Schemas['JudgmentFileReport']>
        route="judging/file"
        help={t('import.help', { columns })}
        warning={t('import.warning')}
        outcome={({ judgments }) => t('import.done', { count: judgments })}
      />
    </Section>
  );
}
