import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { areGrades, RELEVANCE, scaleOf } from '../../../../src/kinds/retrieval/scale';
import { GradedSheet } from '../graded/GradedSheet';
import { PreviewFrame } from '../graded/PreviewFrame';

/** The judge's own sheet, on a sample document. */
export function GradesPreview({ settings }: { settings: Record<string, unknown> }): ReactElement | null {
  const { t } = useTranslation('retrieval');
  const [grade, setGrade] = useState<string>();
  const names = settings.grades as string[];
  if (!areGrades(names)) return null;
  const choice = grade === undefined || Number(grade) >= names.length ? null : { grade };

  return (
    <PreviewFrame title={t('preview.title')} help={t('preview.help')} question={t('preview.question')}>
      <GradedSheet
        text={{ source: 'corpus', name: 'DOC-7', body: t('preview.document') }}
        rows={[{ id: RELEVANCE, scale: RELEVANCE, choice }]}
        question={t('preview.question')}
        scales={[scaleOf(names)]}
        onGrade={(_, chosen) => setGrade(chosen)}
      />
    </PreviewFrame>
  );
}
