import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { downloadUrl } from '../api/client';
import { taskApiPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';

/** `route` is below the task's address in the API. */
export function DownloadButton({ route, children }: { route: string; children: string }): ReactElement {
  const { path } = useTask();
  return (
    <Button
      component="a"
      href={downloadUrl(`${taskApiPath(path.campaign, path.task)}/${route}`)}
      download
      variant="default"
      size="xs"
      leftSection={<IconDownload size={14} aria-hidden />}
    >
      {children}
    </Button>
  );
}
