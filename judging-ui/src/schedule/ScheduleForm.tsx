import { Alert, Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { useTask } from '../campaigns/scope';
import { ConsentDialog, needsConsent } from '../shared/ConsentDialog';
import { DateTime } from '../shared/DateTime';
import { ErrorAlert } from '../shared/ErrorAlert';
import { notifySuccess } from '../shared/notify';
import { QueryBoundary } from '../shared/QueryBoundary';
import { type Schedule, useRefresh, useSchedule } from './queries';
import { TimeField } from './TimeField';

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
  const refresh = useRefresh();
  // A date that was not touched goes back as the instant that it is, seconds included.
  const [typed, setTyped] = useState<Partial<Record<DateName, string>>>({});
  const valueOf = (name: DateName): string | null => (typed[name] ?? schedule[name]) || null;
  const save = useMutation({
    mutationFn: (confirm: boolean) =>
      unwrap(
        api.PUT('/api/campaigns/{campaign}/tasks/{task}/schedule', {
          params: { path },
          body: { corpus: valueOf('corpus'), questions: valueOf('questions'), deadline: valueOf('deadline'), confirm },
        }),
      ),
    async onSuccess() {
      await refresh();
      setTyped({});
      notifySuccess(t('dates.saved'));
      onSaved?.();
    },
  });
  const byHand = schedule.closedByHandAt ?? schedule.openedByHandAt;

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (onSaved && Object.keys(typed).length === 0) onSaved();
        else save.mutate(false);
      }}
    >
      <Stack>
        <Text size="sm" c="dimmed">
          {t('dates.help')}
        </Text>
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
              value={valueOf(name) ?? ''}
              onChange={(value) => setTyped({ ...typed, [name]: value })}
            />
          ))}
        </SimpleGrid>
        {!needsConsent(save.error) && <ErrorAlert error={save.error} />}
        <Group>
          <Button type="submit" loading={save.isPending}>
            {t(onSaved ? 'setup:saveAndGo' : 'dates.save')}
          </Button>
        </Group>
      </Stack>
      <ConsentDialog error={save.error} onConfirm={() => save.mutate(true)} onClose={save.reset} />
    </form>
  );
}
