import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useEdit } from '../../base/ui';
import { useTask } from '../scope';
import { MarkdownField, SaveRow, type StepProps } from './fields';
import { useTaskSaving } from './queries';

export function GuidelinesForm({ onSaved }: StepProps): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign, task } = useTask();
  const { form, ...saving } = useEdit({
    stored: { guidelines: task.guidelines },
    formOf: (stored) => stored,
    fieldsOf: (values) => values,
    ...useTaskSaving(onSaved),
  });
  return (
    <form onSubmit={saving.submit}>
      <Stack>
        <MarkdownField
          label={t('guidelines.label')}
          rows={26}
          lang={campaign.language}
          value={form.values.guidelines}
          onChange={(value) => form.setFieldValue('guidelines', value)}
        />
        <SaveRow
          saving={saving}
          nameField={() => ({ label: t('steps.guidelines') })}
          label={t(onSaved ? 'saveAndGo' : 'save')}
        />
      </Stack>
    </form>
  );
}
