import { Anchor, type AnchorProps, type ElementProps, Text, type TextProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link, type LinkProps } from 'react-router';

/** A remark in small grey letters. */
export function Hint(props: TextProps & ElementProps<'p', keyof TextProps>): ReactElement {
  return <Text size="sm" c="dimmed" {...props} />;
}

/** A link to another page of the app. */
export function PageLink(props: AnchorProps & Omit<LinkProps, keyof AnchorProps>): ReactElement {
  return <Anchor component={Link} {...props} />;
}
