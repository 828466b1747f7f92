import { Group, NativeSelect, Radio, Stack, Textarea, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { takesClass } from '../../../../src/kinds/qa/scoring/items';
import { labelTitle } from '../../../../src/evaluation/judging';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { Form, notifySuccess, refreshPage, useUnsaved } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { useWords } from '../../kinds/queries';
import { labelsOn, scalesIn } from '../../kinds/scales';

/** No class has this name: they are all in lower case. */
const NEW_CLASS = 'NEW';

export function RulingForm({ file }: { file: Schemas['AppealCaseFile'] }): ReactElement {
  const { t } = useTranslation('appeals');
  const say = useWords();
  const navigate = useNavigate();
  const { task, path } = useTask();
  const { id, nil, appeals } = file.case;
  const { type } = file.sheet.question;
  const [choice, setChoice] = useState('');
  const [joined, setJoined] = useState('');
  const [newClass, setNewClass] = useState('');
  const [reply, setReply] = useState('');
  useUnsaved(reply.trim() !== '');

  const form = formOf(task);
  const [item] = file.sheet.items;
  const current = item?.verdict && form.labelOf(item.verdict, scalesIn(task));
  const isClassed = (label: string): boolean => !nil && takesClass(type, label as Schemas['Label'], task.rules.credit);
  const possible = item ? labelsOn(form.scalesOf(item, scalesIn(task))) : [];
  // Keeping the label is a change where the class can move.
  const labels = nil ? ['correct'] : possible.filter((one) => one !== current || isClassed(one));
  const label = labels.find((one) => one === choice);
  const needsClass = label !== undefined && isClassed(label);

  const isNew = joined === NEW_CLASS;

  const decide = useMutation({
    mutationFn: (body: Schemas['AppealRuling']) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/tasks/{task}/adjudication/appeals/{appeal}/decision', {
          params: { path: { ...path, appeal: id } },
          body,
        }),
      ),
    onSuccess() {
      notifySuccess(t('ruling.done'));
      // Emptied first, so that leaving the page asks nothing.
      flushSync(() => setReply(''));
      void navigate('..');
    },
    onSettled: refreshPage,
  });

  const describe = (name: string): string => file.classAnswers[file.classes.indexOf(name)]?.join(', ') || name;

  function submit(): void {
    decide.mutate({
      outcome: label ? 'changed' : 'upheld',
      label,
      class: needsClass ? (isNew ? newClass : joined) : null,
      seen: file.classes,
      reply,
      appeals: appeals.map((appeal) => appeal.id),
    });
  }

  return (
    <Form action={decide} label={t('ruling.send')} onSubmit={submit}>
      <Radio.Group label={t('ruling.outcome')} description={t('ruling.help')} value={choice} onChange={setChoice}>
        <Stack gap="xs" mt="xs">
          <Radio required value="upheld" label={t('ruling.uphold')} />
          {labels.map((one) => (
            <Radio
              key={one}
              value={one}
              label={nil ? t('ruling.acceptNil') : t('ruling.change', { label: say(labelTitle(one, scalesIn(task))) })}
              description={nil && t('ruling.nilEffect')}
            />
          ))}
        </Stack>
      </Radio.Group>
      {needsClass && (
        <Group grow align="flex-end">
          <NativeSelect
            required
            label={t('ruling.class')}
            data={[
              '',
              ...file.classes.map((name) => ({ value: name, label: describe(name) })),
              { value: NEW_CLASS, label: t('ruling.newClass') },
            ]}
            value={joined}
            onChange={(event) => setJoined(event.currentTarget.value)}
          />
          {isNew && (
            <TextInput
              required
              label={t('ruling.className')}
              value={newClass}
              onChange={(event) => setNewClass(event.currentTarget.value)}
            />
          )}
        </Group>
      )}
      <Textarea
        required
        rows={4}
        maxLength={4000}
        label={t('ruling.reply')}
        description={t('ruling.replyHelp')}
        value={reply}
        onChange={(event) => setReply(event.currentTarget.value)}
      />
    </Form>
  );
}
