import { UnstyledButton } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, Hint, useGet } from '../base/ui';
import { taskApiPath } from '../campaigns/paths';
import { useCampaign } from '../campaigns/scope';
import { useKinds } from '../kinds/queries';
import classes from './image.module.css';
import { TASK_ROUTE } from './queries';

export const IMAGE_COLUMN = 'image';

interface Props {
  task: string;
  question: string;
  /** In place of the image that the question has now. */
  path?: string;
  /** For a row of a table of figures. */
  small?: boolean;
}

/** Nothing, and no request, in a kind of task that has no images. */
export function QuestionImage(props: Props): ReactElement | null {
  const task = useCampaign().tasks.find(({ id }) => id === props.task);
  const kind = useKinds().find(({ id }) => id === task?.kind);
  return kind?.takesImages ? <Located {...props} /> : null;
}

function Located({ task, question, path: given, small = false }: Props): ReactElement | null {
  const { id: campaign } = useCampaign();
  // Each row of a table asks, and one reply serves them all.
  const { data } = useGet(`${TASK_ROUTE}/images/questions`, { path: { campaign, task } }, { staleTime: 10_000 });
  const path = given ?? data?.images.find((one) => one.question === question)?.path;
  if (!data || !path) return null;
  const { version } = data;
  const address = version && `${taskApiPath(campaign, task)}/images/one?${new URLSearchParams({ path, version })}`;
  return <Picture key={address} address={address} path={path} small={small} />;
}

function Picture({ address, path, small }: { address: string | null; path: string; small: boolean }): ReactElement {
  const { t } = useTranslation('kinds', { keyPrefix: 'images' });
  const [hasFailed, setHasFailed] = useState(false);
  const [isEnlarged, setIsEnlarged] = useState(false);
  if (address === null || hasFailed) return <Hint size="xs">{t('notShown', { path })}</Hint>;
  const name = t('named', { path });
  return (
    <>
      <UnstyledButton className={classes.frame} title={t('enlarge')} onClick={() => setIsEnlarged(true)}>
        <img
          className={small ? classes.small : classes.usual}
          src={address}
          alt={name}
          loading="lazy"
          onError={() => setHasFailed(true)}
        />
      </UnstyledButton>
      {isEnlarged && (
        <Dialog opened size="xl" title={name} onClose={() => setIsEnlarged(false)}>
          <img className={classes.large} src={address} alt={name} />
        </Dialog>
      )}
    </>
  );
}
