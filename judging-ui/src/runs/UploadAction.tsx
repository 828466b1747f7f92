import { UploadIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, Hint } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import type { ActionProps } from '../campaigns/slots';
import { useUploadsLeftText } from '../leaderboard/allowance';
import { hasLiveBoard, useOwnRuns } from '../leaderboard/queries';
import { namesInQuota, useRuns } from './queries';

export function UploadAction({ variant }: ActionProps): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task } = useTask();
  const runs = useRuns().data;
  const left = useOwnRuns(runs).data?.left;
  const sayLeft = useUploadsLeftText();
  const quota = runs && t('quota', { used: namesInQuota(runs, campaign.team).size, max: task.rules.runsPerTeam });
  return (
    <>
      <ButtonLink to={`${taskPath(campaign.id, task.id)}/runs`} variant={variant} icon={UploadIcon}>
        {t('upload.title')}
      </ButtonLink>
      <Hint>{hasLiveBoard(task) ? left && sayLeft(left) : quota}</Hint>
    </>
  );
}
