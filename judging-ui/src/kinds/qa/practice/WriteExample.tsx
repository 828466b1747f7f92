import { Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../../base/api/client';
import { useTask } from '../../../campaigns/scope';
import { ExampleDialog, EXAMPLES, type SaveExample } from '../../../judging/practice/ExampleDialog';
import { scalesIn } from '../../scales';

export function WriteExample({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = useForm({ initialValues: { question: '', answer: '', passage: '', document: '' } });
  const { question, ...parts } = form.values;
  const [answer, passage, document] = [parts.answer, parts.passage, parts.document].map((text) => text.trim() || null);
  const unit = passage && !answer ? 'passage' : 'answer';
  const save: SaveExample = (lesson) => {
    const body = { ...lesson, question, answer, passage, document };
    return unwrap(api.POST(`${EXAMPLES}/written`, { params: { path }, body }));
  };
  return (
    <ExampleDialog
      title={t('card.write')}
      scales={scalesIn(task).filter(({ id }) => id === unit)}
      save={save}
      onClose={onClose}
    >
      <TextInput
        required
        data-autofocus
        maxLength={1000}
        label={t('form.question')}
        {...form.getInputProps('question')}
      />
      <TextInput
        maxLength={1000}
        label={t('form.answer')}
        description={task.hasDocuments && t('form.answerHelp')}
        {...form.getInputProps('answer')}
      />
      {task.hasDocuments && (
        <>
          <TextInput maxLength={5000} label={t('form.passage')} {...form.getInputProps('passage')} />
          <Textarea rows={4} maxLength={50_000} label={t('form.document')} {...form.getInputProps('document')} />
        </>
      )}
    </ExampleDialog>
  );
}
