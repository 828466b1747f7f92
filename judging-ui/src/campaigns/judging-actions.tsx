import { Alert } from '@mantine/core';
import { ClipboardCheckIcon, GavelIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, useGet } from '../base/ui';
import { taskPath } from './paths';
import { useTask } from './scope';
import type { ActionProps } from './slots';

const ICONS = { judge: ClipboardCheckIcon, adjudicate: GavelIcon };

// A count is never kept: the viewer often comes back from the screen that has just changed it.
const FRESH = { gcTime: 0, refetchInterval: 30_000 };

export function JudgeAction({ variant }: ActionProps): ReactElement {
  const { path } = useTask();
  const count = useGet('/api/campaigns/{campaign}/tasks/{task}/judging', { path }, FRESH).data?.remaining;
  return <WorkLink work="judge" count={count} variant={variant} />;
}

export function AdjudicateAction({ variant }: ActionProps): ReactElement {
  const { path } = useTask();
  const questions = useGet('/api/campaigns/{campaign}/tasks/{task}/adjudication', { path }, FRESH).data;
  const count = questions?.reduce((total, { disputed }) => total + disputed, 0);
  return <WorkLink work="adjudicate" count={count} variant={variant} />;
}

function WorkLink({ work, count, variant }: ActionProps & { work: keyof typeof ICONS; count?: number }): ReactElement {
  const { t } = useTranslation('campaigns');
  const { path } = useTask();
  const Icon = ICONS[work];
  const to = `${taskPath(path.campaign, path.task)}/${work}`;
  return (
    <ButtonLink to={to} variant={count === 0 ? 'default' : variant} icon={Icon}>
      {count === undefined ? t(`${work}.plain`) : count === 0 ? t(`${work}.none`) : t(`${work}.left`, { count })}
    </ButtonLink>
  );
}

/** Tells an adjudicator why the task offers them nothing to adjudicate. */
export function SpecialistNeeded(): ReactElement {
  const { t } = useTranslation('campaigns');
  return <Alert role="note">{t('adjudicate.specialistNeeded')}</Alert>;
}
