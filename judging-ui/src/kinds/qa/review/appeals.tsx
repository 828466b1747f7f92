import { Group, NativeSelect, Stack, TextInput } from '@mantine/core';
import i18next from 'i18next';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint } from '../../../base/ui';
import type { Label } from '../../../../../src/evaluation/model';
import { labelsFor, takesClass } from '../../../../../src/kinds/qa/scoring/items';
import { type Task, useCampaign, useTask } from '../../../campaigns/scope';
import type { AppealForm, CaseFile, ContestedProps, RulingFieldsProps, VerdictChange } from '../../item-form';
import type { QuestionView } from './question-view';

/** No class has this name: they are all in lower case. */
const NEW_CLASS = 'NEW';

export function Contested({ response, children }: ContestedProps): ReactElement {
  const { t } = useTranslation('results');
  const { language } = useCampaign();
  const { unit, nil, document, passage } = response;
  return (
    <Stack gap={2}>
      <Group gap="xs">
        <Hint span>{t(`answers.units.${unit}`)}</Hint>
        <b lang={language}>{nil ? 'NIL' : response[unit]}</b>
        {children}
      </Group>
      <Hint lang={language}>{[document, unit === 'answer' && passage].filter(Boolean).join(' · ')}</Hint>
    </Stack>
  );
}

function needsClass(file: CaseFile, label: string, { rules }: Task): boolean {
  return !file.case.nil && takesClass(file.sheet.question.type, label as Label, rules.credit);
}

function changesFor(file: CaseFile, task: Task): VerdictChange[] {
  if (file.case.nil)
    return [{ label: 'correct', title: i18next.t('qa:appeal.acceptNil'), effect: i18next.t('qa:appeal.nilEffect') }];
  const [item] = (file.sheet as QuestionView).items;
  // Keeping the label is a change where the class can move.
  const isChange = (label: Label): boolean => label !== item?.verdict?.label || needsClass(file, label, task);
  return (item ? labelsFor(item.unit) : []).filter(isChange).map((label) => ({ label }));
}

function RulingFields({ file, label, onChange }: RulingFieldsProps): ReactElement | null {
  const { t } = useTranslation('qa');
  const [joined, setJoined] = useState('');
  if (!needsClass(file, label, useTask().task)) return null;
  const classes = file.classes.map((name, at) => ({ value: name, label: file.classAnswers[at]?.join(', ') || name }));
  const choose = (name: string): void => onChange({ class: name, seen: file.classes });
  return (
    <Group grow align="flex-end">
      <NativeSelect
        required
        label={t('appeal.class')}
        data={['', ...classes, { value: NEW_CLASS, label: t('appeal.newClass') }]}
        value={joined}
        onChange={({ target }) => {
          setJoined(target.value);
          choose(target.value);
        }}
      />
      {joined === NEW_CLASS && (
        <TextInput required label={t('appeal.className')} onChange={({ target }) => choose(target.value)} />
      )}
    </Group>
  );
}

/** An appeal may also be about a NIL response, or about the class of a list's item. */
export const answerAppeals: AppealForm = {
  changesFor,
  RulingFields,
  reasonToShow: (file) => (file.case.nil ? i18next.t('qa:appeal.refutes') : null),
};
