import { Alert, Radio, Stack, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { labelTitle } from '../../../../src/evaluation/judging';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { Form, notifySuccess, refreshPage, useUnsaved } from '../../base/ui';
import { type Task, useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import type { CaseFile, VerdictChange } from '../../kinds/item-form';
import { useWords } from '../../kinds/queries';
import { labelsOn, scalesIn } from '../../kinds/scales';
import { CASES } from './queries';

export function RulingForm({ file }: { file: CaseFile }): ReactElement {
  const { t } = useTranslation('appeals');
  const say = useWords();
  const navigate = useNavigate();
  const { task, path } = useTask();
  const [choice, setChoice] = useState('');
  const [fields, setFields] = useState<Partial<Schemas['AppealRuling']>>({});
  const [reply, setReply] = useState('');
  useUnsaved(reply.trim() !== '');

  const form = formOf(task);
  const changes = file.setAside ? [] : (form.appeals?.changesFor(file, task) ?? otherLabels(file, task));
  const label = changes.find((change) => change.label === choice)?.label;

  const decide = useMutation({
    mutationFn() {
      const appeals = file.case.appeals.map(({ id }) => id);
      const body = { ...fields, outcome: label ? 'changed' : 'upheld', label, reply, appeals } as const;
      return unwrap(
        api.POST(`${CASES}/{appeal}/decision`, { params: { path: { ...path, appeal: file.case.id } }, body }),
      );
    },
    onSuccess() {
      notifySuccess(t('ruling.done'));
      // Emptied first, so that leaving the page asks nothing.
      flushSync(() => setReply(''));
      void navigate('..');
    },
    // A refusal may mean that the case has changed.
    onSettled: refreshPage,
  });

  function choose(value: string): void {
    setChoice(value);
    setFields({});
  }

  return (
    <Form action={decide} label={t('ruling.send')} onSubmit={() => decide.mutate()}>
      {file.setAside && <Alert color="yellow">{t('ruling.setAside')}</Alert>}
      <Radio.Group
        label={t('ruling.outcome')}
        description={!file.setAside && t('ruling.help')}
        value={choice}
        onChange={choose}
      >
        <Stack gap="xs" mt="xs">
          <Radio required value="upheld" label={t(file.setAside ? 'ruling.close' : 'ruling.uphold')} />
          {changes.map((change) => (
            <Radio
              key={change.label}
              value={change.label}
              label={
                change.title ??
                t('ruling.change', { label: say(labelTitle(change.label, scalesIn(task), file.case.scale)) })
              }
              description={change.effect}
            />
          ))}
        </Stack>
      </Radio.Group>
      {label && form.appeals && (
        <form.appeals.RulingFields key={label} file={file} label={label} onChange={setFields} />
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

function otherLabels(file: CaseFile, task: Task): VerdictChange[] {
  const form = formOf(task);
  const [item] = file.sheet.items;
  const current = item?.verdict && form.labelOf(item.verdict, scalesIn(task));
  const possible = item ? labelsOn(form.scalesOf(item, scalesIn(task))) : [];
  return possible.filter((label) => label !== current).map((label) => ({ label }));
}
