import { Button, Checkbox, Group, NativeSelect, NumberInput, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { ConflictAlert, FormDialog, required, TextBox, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { hasTypes, type Kind, useKind, useWords } from '../kinds/queries';
import { useQuestionFieldNames } from './field-names';
import { editQuestion, type ListedQuestion, notifySaved, TASK_ROUTE, useQuestions } from './queries';
import { fieldsOf, formOf, linesOf, nextId, parseTag, withSource } from './question-form';
import { IMAGE_COLUMN, QuestionImage } from './QuestionImage';
import { SourceLink } from './SourceLink';

interface Props {
  question?: ListedQuestion;
  /** The answer that was chosen in a document. */
  source?: Schemas['QuestionSource'];
  onClose: () => void;
}

export function QuestionDialog(props: Props): ReactElement | null {
  const kind = useKind();
  return kind ? <Editor {...props} kind={kind} /> : null;
}

function Editor({ question, source, kind, onClose }: Props & { kind: Kind }): ReactElement {
  const say = useWords();
  const { t } = useTranslation(['questions', 'campaigns', 'kinds', 'setup']);
  const { campaign, task, path } = useTask();
  const questions = useQuestions().data;
  const nameField = useQuestionFieldNames();
  const [newId] = useState(() => (source && questions ? nextId(questions) : ''));
  const noAnswer = kind.key?.noAnswer;
  const { form, ...saving } = useEdit({
    stored: question ?? { id: newId },
    formOf: (stored) => formOf(stored, kind),
    fieldsOf: (values) => fieldsOf(values, kind),
    wholes: ['source'],
    prefill: (values) => (source ? withSource(values, source) : values),
    validate: {
      id: required,
      text: required,
      tags: (tags) => {
        const names = linesOf(tags).map((line) => parseTag(line)?.[0]);
        const wellFormed = !names.includes(undefined) && new Set(names).size === names.length;
        return wellFormed || tags === formOf(question, kind).tags ? null : t('form.badTags');
      },
    },
    send(body, values) {
      if (question) return editQuestion(path, question.id, body);
      const whole = { id: values.id, ...fieldsOf(values, kind), confirm: body.confirm };
      return unwrap(api.POST(`${TASK_ROUTE}/questions`, { params: { path }, body: whole }));
    },
    onSaved(outcome) {
      notifySaved(outcome);
      onClose();
    },
  });
  const { values } = form;
  const [image] = useDebouncedValue(values.columns[IMAGE_COLUMN]?.trim() ?? '', 400);
  const focusId = newId === '' || undefined;

  return (
    <FormDialog
      noValidate
      size="lg"
      title={question ? t('form.edit', { id: question.id }) : t('add')}
      action={saving}
      label={t('setup:save')}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <Group grow align="flex-start">
        {!question && <TextInput label={t('id')} required data-autofocus={focusId} {...form.getInputProps('id')} />}
        {hasTypes(task) && (
          <NativeSelect
            label={t('type')}
            data={task.questionTypes.map((value) => ({ value, label: t(`campaigns:types.${value}`) }))}
            {...form.getInputProps('type')}
          />
        )}
        {kind.countedTypes.includes(values.type) && (
          <NumberInput label={t('form.expectedCount')} min={1} {...form.getInputProps('expectedCount')} />
        )}
      </Group>
      <TextBox
        label={t('question')}
        description={task.timeline.questionsReleased && t('form.announced')}
        required
        data-autofocus
        {...form.getInputProps('text')}
      />
      <QuestionImage task={task.id} question={values.id} path={image} />
      {kind.key && (
        <TextBox
          label={t('key')}
          description={`${say(kind.key.meaning)} ${t(values.type === 'list' ? 'form.synonymsHelp' : 'kinds:oneALine')}`}
          {...form.getInputProps('answers')}
        />
      )}
      {values.source && (
        <Group justify="space-between" wrap="nowrap" gap="xs">
          <Text size="sm" lineClamp={2}>
            <SourceLink question={values.id} source={values.source} target="_blank" />
            {' · '}
            <q lang={campaign.language}>{values.source.answer}</q>
          </Text>
          <Button variant="subtle" size="compact-sm" flex="none" onClick={() => form.setFieldValue('source', null)}>
            {t('form.removeSource')}
          </Button>
        </Group>
      )}
      {kind.questionColumns.map(({ name, meaning }) => (
        <TextBox key={name} label={name} description={say(meaning)} {...form.getInputProps(`columns.${name}`)} />
      ))}
      {noAnswer && (
        <Checkbox
          label={say(noAnswer.title)}
          description={noAnswer.help && say(noAnswer.help)}
          checked={values.noAnswer !== null}
          onChange={({ currentTarget }) =>
            form.setFieldValue('noAnswer', currentTarget.checked ? noAnswer.value : null)
          }
        />
      )}
      <TextBox label={t('form.tags')} description={t('form.tagsHelp')} {...form.getInputProps('tags')} />
      <TextInput
        label={t('form.rewordingOf')}
        description={t('form.rewordingHelp')}
        {...form.getInputProps('rewordingOf')}
      />
      <ConflictAlert saving={saving} nameField={nameField} />
    </FormDialog>
  );
}
