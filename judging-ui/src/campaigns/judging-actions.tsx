import { Alert, Button } from '@mantine/core';
import { IconChecklist, IconGavel } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useGet } from '../base/ui';
import { taskPath } from './paths';
import { useTask } from './scope';
import type { ActionProps } from './slots';

// A count is never kept: the viewer often comes back from the screen that has just changed it.
const FRESH = { gcTime: 0, refetchInterval: 30_000 };

export function JudgeAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('campaigns');
  const { path } = useTask();
  const count = useGet('/api/campaigns/{campaign}/tasks/{task}/judging', { path }, FRESH).data?.remaining;
  return (
    <Button
      component={Link}
      to={`${taskPath(path.campaign, path.task)}/judge`}
      variant={count === 0 ? 'default' : variant}
      leftSection={<IconChecklist size={18} aria-hidden />}
    >
      {count === undefined ? t('judge.plain') : count === 0 ? t('judge.none') : t('judge.left', { count })}
    </Button>
  );
}

export function AdjudicateAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('campaigns');
  const { path } = useTask();
  const questions = useGet('/api/campaigns/{campaign}/tasks/{task}/adjudication', { path }, FRESH).data;
  const count = questions?.reduce((total, { disputed }) => total + disputed, 0);
  return (
    <Button
      component={Link}
      to={`${taskPath(path.campaign, path.task)}/adjudicate`}
      variant={count === 0 ? 'default' : variant}
      leftSection={<IconGavel size={18} aria-hidden />}
    >
      {count === undefined
        ? t('adjudicate.plain')
        : count === 0
          ? t('adjudicate.none')
          : t('adjudicate.left', { count })}
    </Button>
  );
}

/** Tells an adjudicator why the task offers them nothing to adjudicate. */
export function SpecialistNeeded(): ReactElement {
  const { t } = useTranslation('campaigns');
  return <Alert role="note">{t('adjudicate.specialistNeeded')}</Alert>;
}
