import { Paper, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../../../src/kinds/qa/scoring/items';
import type { Schemas } from '../../../base/api/schemas';
import { Hint } from '../../../base/ui';
import { useCampaign } from '../../../campaigns/scope';
import type { ExerciseProps } from '../../item-form';
import { ItemDocument } from '../review/ItemDocument';
import { LabelKeys } from '../review/LabelKeys';
import classes from '../review/review.module.css';

export type Example = Schemas['PracticeContent'];

export function Exercise({ example, feedback, disabled, onLabel, children }: ExerciseProps<Example>): ReactElement {
  const { t } = useTranslation(['practice', 'judging', 'qa']);
  const { language } = useCampaign();
  const { type, known, unit, answer, passages, document } = example;
  return (
    <>
      {known.length > 0 && <Text size="sm">{t('qa:known', { answers: known.join(' | ') })}</Text>}
      <div className={classes.columns}>
        <Stack gap="xs">
          <Paper withBorder p="sm" style={{ overflowWrap: 'anywhere' }}>
            <Hint>{t(`ask.${unit}`)}</Hint>
            <Text fw={600} size="lg" lang={language}>
              {answer}
            </Text>
            {passages.map((passage) => (
              <Text key={passage} fs="italic" lang={language}>
                {passage}
              </Text>
            ))}
          </Paper>
          {feedback ?? (
            <>
              <LabelKeys unit={unit} disabled={disabled} onLabel={onLabel} />
              {labelsFor(unit).map((label) => (
                <Text key={label} size="sm">
                  <b>{t(`judging:labels.${label}`)}.</b> {t(`qa:meanings.${label}`)}
                </Text>
              ))}
            </>
          )}
          {children}
        </Stack>
        {document && <ItemDocument document={document} passages={passages} answer={type === 'yesno' ? null : answer} />}
      </div>
    </>
  );
}
