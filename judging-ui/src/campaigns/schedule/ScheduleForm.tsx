import { Alert, SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import {
  ConflictAlert,
  DateTime,
  type FieldName,
  Form,
  Hint,
  notifySuccess,
  QueryBoundary,
  useEdit,
} from '../../base/ui';
import { useTask } from '../scope';
import { type Schedule, useSchedule } from './queries';
import { TimeField, wallClockOf } from './TimeField';

const DATES = ['corpus', 'questions', 'deadline'] as const;
type DateName = (typeof DATES)[number];

interface Props {
  /** In the guided set-up, saving leads to the next step. */
  onSaved?: () => void;
}

export function ScheduleForm({ onSaved }: Props): ReactElement {
  const { task } = useTask();
  return (
    <QueryBoundary query={useSchedule()}>
      {(schedule) => <Dates key={task.id} schedule={schedule} onSaved={onSaved} />}
    </QueryBoundary>
  );
}

function Dates({ schedule, onSaved }: Props & { schedule: Schedule }): ReactElement {
  const { t } = useTranslation(['schedule', 'setup']);
  const { task, path } = useTask();
  const { form, ...saving } = useEdit({
    stored: { corpus: schedule.corpus, questions: schedule.questions, deadline: schedule.deadline },
    send: (body) => unwrap(api.PUT('/api/campaigns/{campaign}/tasks/{task}/schedule', { params: { path }, body })),
    onSaved() {
      notifySuccess(t('dates.saved'));
      onSaved?.();
    },
  });
  const nameField = ([name]: string[]): FieldName => ({
    label: t(`dates.${name as DateName}`),
    show: (time) => wallClockOf(String(time), schedule.timezone),
  });
  const byHand = schedule.closedByHandAt ?? schedule.openedByHandAt;

  return (
    <Form
      action={saving}
      label={t(onSaved ? 'setup:saveAndGo' : 'dates.save')}
      onSubmit={onSaved && !saving.unsaved ? onSaved : saving.submit}
    >
      <Hint>{t('dates.help')}</Hint>
      {byHand && (
        <Alert role="note" color="yellow">
          {t(schedule.closedByHandAt ? 'dates.closedByHand' : 'dates.openedByHand')} <DateTime value={byHand} />
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        {DATES.filter((name) => name !== 'corpus' || task.hasCorpus || schedule.corpus).map((name) => (
          <TimeField
            key={name}
            label={t(`dates.${name}`)}
            value={form.values[name] ?? ''}
            onChange={(value) => form.setFieldValue(name, value || null)}
          />
        ))}
      </SimpleGrid>
      <ConflictAlert saving={saving} nameField={nameField} />
    </Form>
  );
}
