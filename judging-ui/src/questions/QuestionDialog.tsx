import { Button, Checkbox, Group, NativeSelect, NumberInput, Text, Textarea, TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { takesExpectedCount } from '../../../src/evaluation/model';
import { api, type Schemas, unwrap } from '../base/api/client';
import { ConflictAlert, FormDialog, required, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { hasTypes, type Kind, useKind, useWords } from '../kinds/queries';
import { useQuestionFieldNames } from './field-names';
import { type ListedQuestion, TASK_ROUTE, useQuestions, notifySaved } from './queries';
import { fieldsOf, formOf, linesOf, nextId, parseTag, withSource } from './question-form';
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
  const { t } = useTranslation(['questions', 'campaigns', 'kinds']);
  const { campaign, task, path } = useTask();
  const questions = useQuestions().data;
  const nameField = useQuestionFieldNames();
  const [newId] = useState(() => (source && questions ? nextId(questions) : ''));
  const noAnswer = kind.key?.noAnswer;
  const { form, ...saving } = useEdit({
    stored: question ?? { id: newId },
    formOf: (stored) => formOf(stored, kind),
    fieldsOf,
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
    send: (body, values) =>
      question
        ? unwrap(
            api.PATCH(`${TASK_ROUTE}/questions/{question}`, {
              params: { path: { ...path, question: question.id } },
              body,
            }),
          )
        : unwrap(
            api.POST(`${TASK_ROUTE}/questions`, {
              params: { path },
              body: { id: values.id, ...fieldsOf(values), confirm: body.confirm },
            }),
          ),
    onSaved(outcome) {
      notifySaved(outcome);
      onClose();
    },
  });
  const { values } = form;

  return (
    <FormDialog
      noValidate
      size="lg"
      title={question ? t('form.edit', { id: question.id }) : t('add')}
      action={saving}
      label={t('form.save')}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <Group grow align="flex-start">
        {!question && (
          <TextInput
            label={t('id')}
            required
            data-autofocus={newId === '' || undefined}
            {...form.getInputProps('id')}
          />
        )}
        {hasTypes(task) && (
          <NativeSelect
            label={t('type')}
            data={task.questionTypes.map((value) => ({ value, label: t(`campaigns:types.${value}`) }))}
            {...form.getInputProps('type')}
          />
        )}
        {takesExpectedCount(values.type) && (
          <NumberInput label={t('form.expectedCount')} min={1} {...form.getInputProps('expectedCount')} />
        )}
      </Group>
      <Textarea
        label={t('question')}
        description={task.timeline.questionsReleased && t('form.announced')}
        required
        autosize
        minRows={2}
        data-autofocus
        {...form.getInputProps('text')}
      />
      <Textarea
        label={t('key')}
        description={kind.key && `${say(kind.key.meaning)} ${t('kinds:oneALine')}`}
        autosize
        minRows={2}
        maxRows={8}
        {...form.getInputProps('answers')}
      />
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
        <Textarea
          key={name}
          label={name}
          description={say(meaning)}
          autosize
          maxRows={6}
          {...form.getInputProps(`columns.${name}`)}
        />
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
      <Textarea
        label={t('form.tags')}
        description={t('form.tagsHelp')}
        autosize
        maxRows={6}
        {...form.getInputProps('tags')}
      />
      <TextInput
        label={t('form.rewordingOf')}
        description={t('form.rewordingHelp')}
        {...form.getInputProps('rewordingOf')}
      />
      <ConflictAlert saving={saving} nameField={nameField} />
    </FormDialog>
  );
}
