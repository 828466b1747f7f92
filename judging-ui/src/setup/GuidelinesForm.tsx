import { Stack } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../campaigns/scope';
import { MarkdownField, SaveRow, type StepProps } from './fields';
import { useSaveTask } from './queries';

export function GuidelinesForm({ onSaved }: StepProps): ReactElement {
  const { t } = useTranslation('setup');
  const { campaign, task } = useTask();
  const [guidelines, setGuidelines] = useState(task.guidelines);
  const save = useSaveTask(onSaved);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ guidelines });
      }}
    >
      <Stack>
        <MarkdownField
          label={t('guidelines.label')}
          rows={26}
          lang={campaign.language}
          value={guidelines}
          onChange={setGuidelines}
        />
        <SaveRow save={save} label={t(onSaved ? 'saveAndGo' : 'save')} />
      </Stack>
    </form>
  );
}
