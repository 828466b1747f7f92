import { Button, type ButtonProps } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { AriaAttributes, ReactElement } from 'react';
import { downloadUrl } from '../api/client';

/** A link to a file of the API, which looks like a button. */
export function DownloadLink({ href, ...button }: ButtonProps & AriaAttributes & { href: string }): ReactElement {
  const icon = <IconDownload size={16} aria-hidden />;
  return <Button component="a" href={downloadUrl(href)} download variant="default" leftSection={icon} {...button} />;
}
