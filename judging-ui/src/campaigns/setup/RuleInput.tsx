import { Checkbox, Group, NativeSelect, NumberInput, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { valueAt } from '../../../../src/evaluation/field-changes';
import type { Schemas } from '../../base/api/client';
import { TextBox } from '../../base/ui';
import { editorOf } from '../../kinds/forms';
import { useWords } from '../../kinds/queries';
import { linesOf } from '../../questions/question-form';
import { useTask } from '../scope';

export type RuleField = Schemas['RuleField'];

/** A stored value, as its input holds it. */
export function toInput({ type }: RuleField, value: unknown): unknown {
  return type === 'list' && Array.isArray(value) ? value.join('\n') : (value ?? '');
}

/** Null brings a setting's default back. An emptied list is sent as a list, so that it stays empty. */
export function fromInput({ type }: RuleField, value: unknown): unknown {
  if (type === 'list') return linesOf(String(value));
  return value === '' ? null : value;
}

interface Props {
  field: RuleField;
  input: ReturnType<UseFormReturnType<unknown>['getInputProps']>;
}

export function RuleInput({ field, input }: Props): ReactElement | undefined {
  const { type, path, title, help, choices = [] } = field;
  const { t } = useTranslation('kinds');
  const { task } = useTask();
  const say = useWords();
  const props = { label: say(title), description: help && say(help), ...input };

  switch (type) {
    case 'text':
      return <TextInput {...props} />;
    case 'count':
      return <NumberInput {...props} />;
    case 'list':
      return <TextBox {...props} description={`${props.description ?? ''} ${t('oneALine')}`} />;
    case 'choice':
      return <NativeSelect {...props} data={choices.map((one) => ({ value: one.value, label: say(one.title) }))} />;
    case 'records': {
      const Editor = editorOf(field)?.Editor;
      return Editor && <Editor {...props} value={input.value as unknown[]} />;
    }
    case 'choices': {
      const stored = valueAt(task, path) as string[];
      const locked = choices.find(
        ({ value, needsCorpus }) => needsCorpus && !task.hasDocuments && !stored.includes(value),
      );
      return (
        <Checkbox.Group {...props} description={locked?.needsCorpus ? say(locked.needsCorpus) : props.description}>
          <Group my={6}>
            {choices.map((one) => (
              <Checkbox key={one.value} value={one.value} label={say(one.title)} disabled={one === locked} />
            ))}
          </Group>
        </Checkbox.Group>
      );
    }
  }
}
