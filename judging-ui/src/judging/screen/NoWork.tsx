import { Button, Group, Stack, VisuallyHidden } from '@mantine/core';
import { CircleCheckIcon, CloudUploadIcon, HourglassIcon, LockIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { ButtonLink, EmptyState, ErrorAlert, Loading } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import type { ScreenCommand } from '../logic/keymap';
import type { WorkFlow } from '../use-work';

interface Props {
  taskPage: string;
  work: WorkFlow;
  onCommand: (command: ScreenCommand) => void;
}

const ICONS = {
  done: CircleCheckIcon,
  held: HourglassIcon,
  saving: CloudUploadIcon,
  ended: LockIcon,
  excluded: LockIcon,
  removed: LockIcon,
};

/** The screen without a question: one is loading or failed to, or there is none. */
export function NoWork({ work, taskPage, onCommand }: Props): ReactElement {
  const { role, visit, error } = work;
  const { t } = useTranslation(['judging', 'corpus']);
  const { externalCorpus } = useTask().task;
  const state = visit?.state === 'work' ? undefined : visit?.state;
  if (state === 'practice') return <Navigate to={`${taskPage}/practice`} replace />;
  const texts = state === 'done' ? (`${role}.end` as const) : state;
  const mayWaitForDocuments = texts === 'judge.end' && externalCorpus !== null;
  const actions = (
    <Group gap="xs" justify="center" mt="xs">
      <Button variant="default" onClick={() => onCommand({ type: 'next-question' })}>
        {t(state ? 'lookAgain' : 'nextQuestion')}
      </Button>
      {state !== 'removed' && (
        <Button variant="default" onClick={() => onCommand({ type: 'open', panel: 'questions' })}>
          {t(`${role}.review`)}
        </Button>
      )}
      <ButtonLink to={state === 'removed' ? '/' : taskPage}>
        {t(state === 'removed' ? 'removed.back' : 'backToTask')}
      </ButtonLink>
    </Group>
  );
  return (
    <Stack maw={760} w="100%" mx="auto" mt="xl">
      <VisuallyHidden component="h1">{t(`${role}.title`)}</VisuallyHidden>
      <ErrorAlert error={error} title={t('notLoaded')} onRetry={() => work.resume()} />
      {state && texts && (
        <div role="status">
          <EmptyState
            icon={ICONS[state]}
            title={t(`${texts}.title`)}
            description={t(mayWaitForDocuments ? 'corpus:external.judges' : `${texts}.text`)}
            action={actions}
          />
        </div>
      )}
      {!state && (error ? actions : <Loading />)}
    </Stack>
  );
}
