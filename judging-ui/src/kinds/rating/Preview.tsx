import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Criterion, scaleOf, withOptionsInOrder } from '../../../../src/kinds/rating/criteria';
import { GradedSheet } from '../graded/GradedSheet';
import { PreviewFrame } from '../graded/PreviewFrame';

/** The judge's own sheet, on a sample answer. */
export function Preview({ criteria }: { criteria: readonly Criterion[] }): ReactElement | null {
  const { t } = useTranslation('rating');
  const [grades, setGrades] = useState(new Map<string, string>());
  const [current, setCurrent] = useState<string>();
  if (criteria.length === 0) return null;
  const scales = criteria.map(withOptionsInOrder).map(scaleOf);
  const rows = scales.map(({ id, categories }) => {
    const chosen = categories.find(({ value }) => value === grades.get(id));
    return { id, scale: id, choice: chosen && { grade: chosen.value, evidence: null } };
  });

  return (
    <PreviewFrame title={t('preview.title')} help={t('preview.help')} question={t('preview.question')}>
      <GradedSheet
        text={{ source: 'answer', body: t('preview.answer') }}
        rows={rows}
        scales={scales}
        current={current}
        onSelect={setCurrent}
        onGrade={(id, grade) => setGrades(new Map(grades).set(id, grade))}
      />
    </PreviewFrame>
  );
}
