import { CATEGORY_SEPARATOR, type Scale } from '../evaluation/judging.js';

/** What a model said of an item. */
export interface Grade {
  /** A category of each of the item's scales, as one text. */
  label: string;
  reason: string | null;
}

export const LONGEST_REASON = 1000;

/** Where an item has several scales, their lines are numbered. */
export const labelKey = (at: number, count: number): string => (count === 1 ? 'Label' : `Label ${at + 1}`);

/** A reply as the prompt asks for it. */
export function replyOf({ label, reason }: Grade): string {
  const categories = label.split(CATEGORY_SEPARATOR);
  const lines = categories.map((category, at) => `${labelKey(at, categories.length)}: ${category}`);
  return [...(reason ? [`Reason: ${reason.replace(/\s+/g, ' ')}`] : []), ...lines].join('\n');
}

/** It starts a line or a sentence, so a label that the reason quotes from the answer is not taken for the model's. */
const LABEL_LINE = /(?:^[ \t#>-]{0,8}|[.!?] )(?:final )?(?:label|jugement) ?(\d{0,3}) ?: ?\n?(.*)/gim;
const REASON_KEY = /^[\s#>-]*(?:reason|raison) ?:/i;

function bare(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/^[\s"'“«[(<]+/, '')
    .replace(/[\s"'”»\])>.!]{1,10}$/, '');
}

function categoryNamed(text: string, { categories }: Scale): string | null {
  const named = bare(text);
  const byValue = categories.filter(({ value }) => bare(value) === named);
  const byTitle = categories.filter(({ title }) => Object.values(title).some((one) => bare(one) === named));
  const found = byValue.length > 0 ? byValue : byTitle;
  return found.length === 1 ? (found[0]?.value ?? null) : null;
}

/** The text is one category's value or title. A remark may follow, unless it offers another category. */
function categoryIn(text: string, scale: Scale): string | null {
  const [head = '', ...remarks] = text.split(/ \(|[.:] | [-–—] /);
  const category = categoryNamed(head, scale);
  const others = remarks.map((remark) => categoryNamed(remark.replace(/^(?:or|ou) /i, ''), scale) ?? category);
  return categoryNamed(text, scale) ?? (others.every((other) => other === category) ? category : null);
}

/** Some models answer in JSON whatever they are asked. */
function jsonAsLines(text: string): string {
  if (!text.startsWith('{')) return text;
  try {
    const fields = Object.entries(JSON.parse(text) as object);
    return fields.map(([key, value]) => `${key.replace('_', ' ')}: ${String(value).replace(/\s+/g, ' ')}`).join('\n');
  } catch {
    return text;
  }
}

/** Without a model's thinking aloud, and without Markdown. */
function plain(reply: string): string {
  const said = reply.split('</think>').at(-1) ?? '';
  if (said.includes('<think>')) return '';
  const unmarked = said.replace(/^```\w*$/gm, '').replace(/\*\*|`/g, '');
  return jsonAsLines(unmarked.trim());
}

function reasonIn(text: string): string | null {
  const rest = text.replace(LABEL_LINE, (line) => (/^[.!?]/.test(line) ? line.slice(0, 1) : ''));
  const reason = rest.replace(REASON_KEY, '').replace(/[\s\p{Cc}]+/gu, ' ');
  return (
    reason
      .trim()
      .slice(0, LONGEST_REASON)
      .replace(/\p{Cs}/gu, '') || null
  );
}

/** Null unless the reply names exactly one category of each scale. */
export function parseReply(reply: string, scales: readonly Scale[]): Grade | null {
  const text = plain(reply);
  const lines = [...text.matchAll(LABEL_LINE)].map(([, number, said = '']) => ({ number: Number(number), said }));
  const [only] = scales.length === 1 ? scales : [];
  if (lines.length === 0) {
    const label = only && !/\n|[.:] /.test(text) ? categoryIn(text, only) : null;
    return label === null ? null : { label, reason: null };
  }
  const categories = scales.map((scale, at) => {
    const own = lines.filter(({ number }) => only !== undefined || number === at + 1);
    const named = new Set(own.map(({ said }) => categoryIn(said, scale)));
    return named.size === 1 ? ([...named][0] ?? null) : null;
  });
  if (categories.length === 0 || categories.includes(null)) return null;
  return { label: categories.join(CATEGORY_SEPARATOR), reason: reasonIn(text) };
}
