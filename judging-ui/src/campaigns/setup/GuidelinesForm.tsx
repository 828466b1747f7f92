import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ConflictAlert, Form, useEdit } from '../../base/ui';
import { useTask } from '../scope';
import { MarkdownField, type StepProps } from './fields';
import { useTaskSaving } from './queries';

export function GuidelinesForm({ onSaved }: StepProps): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign, task } = useTask();
  const { form, ...saving } = useEdit({ stored: { guidelines: task.guidelines }, ...useTaskSaving(onSaved) });
  return (
    <Form action={saving} label={t(onSaved ? 'saveAndGo' : 'save')} onSubmit={saving.submit}>
      <MarkdownField
        label={t('guidelines.label')}
        rows={26}
        lang={campaign.language}
        {...form.getInputProps('guidelines')}
      />
      <ConflictAlert saving={saving} nameField={() => ({ label: t('steps.guidelines') })} />
    </Form>
  );
}
