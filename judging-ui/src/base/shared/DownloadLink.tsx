import { Button, type ButtonProps } from '@mantine/core';
import { DownloadIcon } from 'lucide-react';
import type { AriaAttributes, MouseEventHandler, ReactElement } from 'react';
import { downloadUrl } from '../api/client';

interface Props extends ButtonProps, AriaAttributes {
  href: string;
  onClick?: MouseEventHandler<HTMLAnchorElement>;
}

/** A link to a file of the API, which looks like a button. */
export function DownloadLink({ href, ...button }: Props): ReactElement {
  const icon = <DownloadIcon size={16} aria-hidden />;
  return <Button component="a" href={downloadUrl(href)} download variant="default" leftSection={icon} {...button} />;
}
