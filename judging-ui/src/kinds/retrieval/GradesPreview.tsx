import { Paper, Stack, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { areGrades, RELEVANCE, scaleOf } from '../../../../src/kinds/retrieval/scale';
import { Hint } from '../../base/ui';
import { GradedSheet } from '../graded/GradedSheet';

/** The judge's own sheet, on a sample document. */
export function GradesPreview({ settings }: { settings: Record<string, unknown> }): ReactElement | null {
  const { t } = useTranslation('retrieval');
  const [grade, setGrade] = useState<string>();
  const names = settings.grades as string[];
  if (!areGrades(names)) return null;
  const choice = grade === undefined || Number(grade) >= names.length ? null : { grade };

  return (
    <Paper withBorder p="sm" role="group" aria-label={t('preview.title')} bg="var(--mantine-color-default-hover)">
      <Stack gap="xs">
        <div>
          <Text fw={700}>{t('preview.title')}</Text>
          <Hint>{t('preview.help')}</Hint>
        </div>
        <Text fw={600}>{t('preview.question')}</Text>
        <GradedSheet
          text={{ source: 'corpus', name: 'DOC-7', body: t('preview.document') }}
          rows={[{ id: RELEVANCE, scale: RELEVANCE, choice }]}
          question={t('preview.question')}
          scales={[scaleOf(names)]}
          onGrade={(_, chosen) => setGrade(chosen)}
        />
      </Stack>
    </Paper>
  );
}
