import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { downloadUrl } from '../base/api/client';
import { taskApiPath } from './paths';
import { useTask } from './scope';

interface Props {
  /** Below the task's address in the API. */
  route: string;
  size?: 'xs' | 'sm';
  children: string;
}

export function DownloadButton({ route, size = 'xs', children }: Props): ReactElement {
  const { path } = useTask();
  return (
    <Button
      component="a"
      href={downloadUrl(`${taskApiPath(path.campaign, path.task)}/${route}`)}
      download
      variant="default"
      size={size}
      justify="flex-start"
      leftSection={<IconDownload size={14} aria-hidden />}
    >
      {children}
    </Button>
  );
}
