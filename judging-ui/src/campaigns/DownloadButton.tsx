import { type ButtonProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { DownloadLink } from '../base/ui';
import { taskApiPath } from './paths';
import { useTask } from './scope';

/** `route` is below the task's address in the API. */
export function DownloadButton({ route, ...button }: ButtonProps & { route: string }): ReactElement {
  const { path } = useTask();
  return <DownloadLink href={`${taskApiPath(path.campaign, path.task)}/${route}`} justify="flex-start" {...button} />;
}
