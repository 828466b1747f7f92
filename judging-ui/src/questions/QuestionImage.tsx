import { UnstyledButton } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, useGet } from '../base/ui';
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
  const usual = small ? classes.small : classes.usual;
  return (
    <UnstyledButton
      className={isEnlarged ? classes.large : usual}
      title={t(isEnlarged ? 'reduce' : 'enlarge')}
      aria-expanded={isEnlarged}
      onClick={() => setIsEnlarged(!isEnlarged)}
    >
      <img src={address} alt={t('named', { path })} loading="lazy" onError={() => setHasFailed(true)} />
    </UnstyledButton>
  );
}
