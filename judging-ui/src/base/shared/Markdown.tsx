import { Anchor, Typography } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';

function link(href: string | undefined, text: ReactNode): ReactElement {
  if (!href) return <>{text}</>;
  return (
    <Anchor href={href} target="_blank" rel="noopener noreferrer" inherit td="underline">
      {text}
    </Anchor>
  );
}

const COMPONENTS: Components = {
  // The page has its own h1 and h2.
  h1: 'h3',
  h2: 'h4',
  h3: 'h5',
  h4: 'h6',
  h5: 'h6',
  a: ({ href, children }) => link(href, children),
  // Loading an image would tell its host who reads the page, and when.
  img: ({ src, alt }) => link(src, alt || src),
};

/** Text that a user wrote. Raw HTML shows as text, script addresses are dropped, and images become links. */
export function Markdown({ children, lang }: { children: string; lang?: string }): ReactElement {
  return (
    <Typography lang={lang} maw="75ch">
      <ReactMarkdown components={COMPONENTS}>{children}</ReactMarkdown>
    </Typography>
  );
}
