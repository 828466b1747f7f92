import { Tokenizer } from 'htmlparser2';

export const BLOCK_ELEMENTS = new Set(
  `address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p para pre section summary table tr ul`.split(/\s+/),
);
const SPACED_ELEMENTS = new Set(['td', 'th', 'button', 'label', 'img', 'input', 'select', 'textarea']);
const UNSEEN_ELEMENTS = new Set(['script', 'style', 'template', 'iframe', 'noembed', 'noframes', 'title']);

/**
 * What a reader sees of a page, with one line for each block. Tags are taken as they come, without a tree: old pages
 * leave thousands of them open.
 */
export function htmlText(html: string): { title: string | null; text: string } {
  const parts: string[] = [];
  const titles: string[] = [];
  let unseen: string | null = null;
  let opened = '';
  let preformatted = false;
  const add = (text: string): void => {
    if (unseen === 'title') titles.push(`${titles.pop() ?? ''}${text}`);
    else if (unseen === null) parts.push(preformatted ? text : text.replace(/[ \t\r\n\f]+/g, ' '));
  };
  const tag = (name: string, opens: boolean): void => {
    if (unseen !== null) unseen = !opens && name === unseen ? null : unseen;
    else if (opens && UNSEEN_ELEMENTS.has(name)) unseen = name;
    else if (BLOCK_ELEMENTS.has(name)) parts.push('\n');
    else if (SPACED_ELEMENTS.has(name)) parts.push(' ');
    if (opens && name === 'title') titles.push('');
    if (name === 'pre') preformatted = opens;
  };
  const ignore = (): void => undefined;
  const tokenizer = new Tokenizer(
    // XHTML's <script/> would otherwise hide the rest of the page.
    { decodeEntities: true, recognizeSelfClosing: true },
    {
      ontext: (start, end) => add(html.slice(start, end)),
      ontextentity: (point) => add(String.fromCodePoint(point)),
      onopentagname: (start, end) => tag((opened = html.slice(start, end).toLowerCase()), true),
      onclosetag: (start, end) => tag(html.slice(start, end).toLowerCase(), false),
      onselfclosingtag: () => tag(opened, false),
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  const lines = parts.join('').split('\n');
  const text = lines.map((line) => line.replace(/ {2,}/g, ' ').trim()).filter((line) => line !== '');
  return { title: titles[0]?.replace(/\s+/g, ' ') ?? null, text: text.join('\n') };
}
