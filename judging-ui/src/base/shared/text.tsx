import {
  Anchor,
  type AnchorProps,
  Button,
  type ButtonProps,
  type ElementProps,
  List,
  type ListProps,
  Text,
  Textarea,
  type TextareaProps,
  type TextProps,
} from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link, type LinkProps } from 'react-router';

/** A remark in small grey letters. */
export function Hint(props: TextProps & ElementProps<'p', keyof TextProps>): ReactElement {
  return <Text size="sm" c="dimmed" {...props} />;
}

export function Bullets({ items, ...list }: ListProps & { items: readonly ReactNode[] }): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <List size="sm" {...list}>
      {items.map((item, place) => (
        <List.Item key={place}>{item}</List.Item>
      ))}
    </List>
  );
}

interface DetailsProps extends TextProps {
  summary: string;
  open?: boolean;
  children: ReactNode;
}

/** Content that unfolds under its summary. */
export function Details({ summary, open, children, ...text }: DetailsProps): ReactElement {
  return (
    <details open={open}>
      <Text component="summary" size="sm" style={{ cursor: 'pointer' }} {...text}>
        {summary}
      </Text>
      {children}
    </details>
  );
}

/** A link to another page of the app. */
export function PageLink(props: AnchorProps & Omit<LinkProps, keyof AnchorProps>): ReactElement {
  return <Anchor component={Link} {...props} />;
}

/** A link to another page of the app, which looks like a button. */
export function ButtonLink({
  icon: Picture,
  ...button
}: ButtonProps & { to: string; icon?: LucideIcon }): ReactElement {
  return <Button component={Link} leftSection={Picture && <Picture size={18} aria-hidden />} {...button} />;
}

/** A field of several lines, which grows with its text. */
export function TextBox(props: TextareaProps): ReactElement {
  return <Textarea autosize minRows={2} maxRows={10} {...props} />;
}
