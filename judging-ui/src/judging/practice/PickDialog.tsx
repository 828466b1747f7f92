import { NativeSelect, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { ErrorAlert, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { scalesIn } from '../../kinds/scales';
import { ExampleDialog, EXAMPLES, type SaveExample } from './ExampleDialog';

interface PickProps {
  questions: Schemas['PracticeSet']['questions'];
  onClose: () => void;
}

export function PickDialog({ questions, onClose }: PickProps): ReactElement {
  const { t } = useTranslation('practice');
  const { path, task } = useTask();
  const form = formOf(task);
  const [question, setQuestion] = useState(questions[0]?.id ?? '');
  const [chosen, setChosen] = useState('');
  const { data: view, error } = useGet(`${EXAMPLES}/candidates/{question}`, { path: { ...path, question } });
  const items = view?.items ?? [];
  const item = items.find(({ id }) => id === chosen) ?? items[0];
  const scales = item ? form.scalesOf(item, scalesIn(task)) : [];
  const save: SaveExample = (lesson) =>
    unwrap(api.POST(`${EXAMPLES}/picked`, { params: { path }, body: { ...lesson, item: item?.id ?? '' } }));
  return (
    <ExampleDialog title={t('card.pick')} scales={scales} verdict={item?.verdict} save={save} onClose={onClose}>
      <Text size="sm">
        {t('form.settles')} {task.questionTypes.includes('list') && t('form.noLists')}
      </Text>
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
        data={items.map((one) => ({ value: one.id, label: form.summaryOf(one) }))}
        value={item?.id ?? ''}
        onChange={(event) => setChosen(event.currentTarget.value)}
      />
      {view && item && <form.Evidence view={view} items={[item]} />}
    </ExampleDialog>
  );
}
