import { Button, Checkbox, Group, NativeSelect, NumberInput, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { QUESTION_TYPES } from '../../../src/evaluation/model';
import { api, type Schemas, unwrap } from '../api/client';
import { hasLabels, useTask } from '../campaigns/scope';
import { type Kind, useOtherKind, useWords } from '../kinds/queries';
import { ConsentDialog, needsConsent } from '../shared/ConsentDialog';
import { Dialog } from '../shared/Dialog';
import { FormButtons } from './FormButtons';
import { type ListedQuestion, TASK_ROUTE, useQuestionEdit, useQuestions } from './queries';
import { changesBetween, fieldsOf, formOf, linesOf, nextId, parseTag, withSource } from './question-form';
import { SourceLink } from './SourceLink';

interface Props {
  question?: ListedQuestion;
  /** The answer that was chosen in a document. */
  source?: Schemas['QuestionSource'];
  onClose: () => void;
}

export function QuestionDialog(props: Props): ReactElement | null {
  const [isTyped, kind] = [hasLabels(useTask().task), useOtherKind()];
  return isTyped || kind ? <Form {...props} columns={kind?.questionColumns ?? []} /> : null;
}

function Form({ question, source, columns, onClose }: Props & { columns: Kind['questionColumns'] }): ReactElement {
  const say = useWords();
  const { t } = useTranslation(['questions', 'campaigns']);
  const { campaign, task, path } = useTask();
  const questions = useQuestions().data;
  const [opened] = useState(() =>
    formOf(
      question ?? (source && questions && { id: nextId(questions) }),
      columns.map(({ name }) => name),
    ),
  );
  const form = useForm({
    initialValues: source ? withSource(opened, source) : opened,
    validate: {
      id: isNotEmpty(t('required')),
      text: isNotEmpty(t('required')),
      tags: (tags) => {
        const names = linesOf(tags).map((line) => parseTag(line)?.[0]);
        const wellFormed = !names.includes(undefined) && new Set(names).size === names.length;
        return wellFormed || tags === opened.tags ? null : t('form.badTags');
      },
    },
  });
  const { values } = form;
  const save = useQuestionEdit(
    (confirm) =>
      question
        ? unwrap(
            api.PATCH(`${TASK_ROUTE}/questions/{question}`, {
              params: { path: { ...path, question: question.id } },
              body: { ...changesBetween(opened, values), confirm },
            }),
          )
        : unwrap(
            api.POST(`${TASK_ROUTE}/questions`, {
              params: { path },
              body: { id: values.id, ...fieldsOf(values), confirm },
            }),
          ),
    onClose,
  );

  return (
    <>
      <Dialog
        opened={!needsConsent(save.error)}
        size="lg"
        title={question ? t('form.edit', { id: question.id }) : t('add')}
        onClose={onClose}
      >
        <form noValidate onSubmit={form.onSubmit(() => save.mutate(false))}>
          <Stack gap="sm">
            <Group grow align="flex-start">
              {!question && (
                <TextInput
                  label={t('id')}
                  required
                  data-autofocus={opened.id === '' || undefined}
                  {...form.getInputProps('id')}
                />
              )}
              {hasLabels(task) && (
                <NativeSelect
                  label={t('type')}
                  data={QUESTION_TYPES.map((value) => ({ value, label: t(`campaigns:types.${value}`) }))}
                  {...form.getInputProps('type')}
                />
              )}
              {values.type === 'list' && (
                <NumberInput
                  label={t('form.expectedCount')}
                  min={1}
                  allowDecimal={false}
                  allowNegative={false}
                  hideControls
                  {...form.getInputProps('expectedCount')}
                />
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
              description={t(hasLabels(task) ? 'form.keyHelp' : 'form.scoringKeyHelp')}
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
                <Button
                  variant="subtle"
                  size="compact-sm"
                  flex="none"
                  onClick={() => form.setFieldValue('source', null)}
                >
                  {t('form.removeSource')}
                </Button>
              </Group>
            )}
            {columns.map(({ name, meaning }) => (
              <Textarea
                key={name}
                label={name}
                description={say(meaning)}
                autosize
                maxRows={6}
                {...form.getInputProps(`columns.${name}`)}
              />
            ))}
            {hasLabels(task) && (
              <Checkbox
                label={t('form.nil')}
                description={t('form.nilHelp')}
                {...form.getInputProps('nil', { type: 'checkbox' })}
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
            <FormButtons label={t('form.save')} mutation={save} onCancel={onClose} />
          </Stack>
        </form>
      </Dialog>
      <ConsentDialog error={save.error} onConfirm={() => save.mutate(true)} onClose={save.reset} />
    </>
  );
}
