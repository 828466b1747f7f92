import { Button, Group, NativeSelect, Radio, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../src/evaluation/items';
import type { Label, Unit } from '../../../src/evaluation/model';
import { ItemDocument } from '../adjudication/ItemDocument';
import { api, type Schemas, unwrap } from '../api/client';
import { taskKey, useTask } from '../campaigns/scope';
import { Dialog } from '../shared/Dialog';
import { ErrorAlert } from '../shared/ErrorAlert';
import { EXAMPLES, useRefresh } from './queries';

interface FormProps {
  title: string;
  unit: Unit;
  /** The label that the item already has, if any. */
  verdict?: Label | null;
  save: (lesson: { label: Label; explanation: string }) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

function ExampleDialog({ title, unit, verdict, save, onClose, children }: FormProps): ReactElement {
  const { t } = useTranslation(['practice', 'judging']);
  const refresh = useRefresh();
  const [chosen, setChosen] = useState('');
  const [explanation, setExplanation] = useState('');
  const label = verdict ?? labelsFor(unit).find((one) => one === chosen);
  const add = useMutation({ mutationFn: save, onSuccess: () => refresh().then(onClose) });
  return (
    <Dialog opened size="lg" title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (label) add.mutate({ label, explanation });
        }}
      >
        <Stack gap="sm">
          {children}
          <Radio.Group
            required
            label={t('form.label')}
            description={verdict && t('form.settled')}
            value={label ?? ''}
            onChange={setChosen}
          >
            <Group mt={4}>
              {labelsFor(unit).map((one) => (
                <Radio required key={one} value={one} disabled={!!verdict} label={t(`judging:labels.${one}`)} />
              ))}
            </Group>
          </Radio.Group>
          <Textarea
            required
            maxLength={2000}
            label={t('form.explanation')}
            description={t('form.explanationHelp')}
            value={explanation}
            onChange={(event) => setExplanation(event.currentTarget.value)}
          />
          <ErrorAlert error={add.error} />
          <Group justify="end">
            <Button type="submit" loading={add.isPending}>
              {t('form.add')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

export function WriteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = useForm({ initialValues: { question: '', answer: '', passage: '', document: '' } });
  const { question, ...parts } = form.values;
  const [answer, passage, document] = [parts.answer, parts.passage, parts.document].map((text) => text.trim() || null);
  const save: FormProps['save'] = (lesson) => {
    const body = { ...lesson, question, answer, passage, document };
    return unwrap(api.POST(`${EXAMPLES}/written`, { params: { path }, body }));
  };
  return (
    <ExampleDialog title={t('card.write')} unit={passage && !answer ? 'passage' : 'answer'} {...{ save, onClose }}>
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
        description={task.hasCorpus && t('form.answerHelp')}
        {...form.getInputProps('answer')}
      />
      {task.hasCorpus && (
        <>
          <TextInput maxLength={5000} label={t('form.passage')} {...form.getInputProps('passage')} />
          <Textarea rows={4} maxLength={50_000} label={t('form.document')} {...form.getInputProps('document')} />
        </>
      )}
    </ExampleDialog>
  );
}

interface PickProps {
  questions: Schemas['PracticeSet']['questions'];
  onClose: () => void;
}

export function PickDialog({ questions, onClose }: PickProps): ReactElement {
  const { t } = useTranslation(['practice', 'adjudication']);
  const { path, campaign } = useTask();
  const [question, setQuestion] = useState(questions[0]?.id ?? '');
  const [chosen, setChosen] = useState('');
  const { data: sheet, error } = useQuery({
    queryKey: [...taskKey(path), 'examples', question],
    queryFn: () => unwrap(api.GET(`${EXAMPLES}/candidates/{question}`, { params: { path: { ...path, question } } })),
  });
  const items = sheet?.items ?? [];
  const item = items.find(({ id }) => id === chosen) ?? items[0];
  const document = sheet?.documents.find(({ id }) => id === item?.document);
  const save: FormProps['save'] = (lesson) =>
    unwrap(api.POST(`${EXAMPLES}/picked`, { params: { path }, body: { ...lesson, item: item?.id ?? '' } }));
  return (
    <ExampleDialog title={t('card.pick')} unit={item?.unit ?? 'answer'} verdict={item?.verdict} {...{ save, onClose }}>
      <Text size="sm">{t('form.settles')}</Text>
      <NativeSelect
        label={t('form.question')}
        data={questions.map(({ id, text }) => ({ value: id, label: `${id} · ${text}` }))}
        value={question}
        onChange={(event) => setQuestion(event.currentTarget.value)}
      />
      <ErrorAlert error={error} />
      <NativeSelect
        required
        label={t('form.item')}
        data={items.map((one) => ({
          value: one.id,
          label: [one[one.unit], t(`adjudication:units.${one.unit}`), one.document].filter(Boolean).join(' · '),
        }))}
        value={item?.id ?? ''}
        onChange={(event) => setChosen(event.currentTarget.value)}
      />
      {item && document && (
        <ItemDocument
          document={document}
          passages={item.passage === null ? item.passages : [item.passage]}
          answer={sheet?.question.type === 'yesno' ? null : item.answer}
          language={campaign.language}
        />
      )}
    </ExampleDialog>
  );
}
