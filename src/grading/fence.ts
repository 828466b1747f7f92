/** What opens a tag, a look-alike of one, or a chat template's own marker, such as `<|im_end|>` or `[/INST]`. */
const OPENERS = /[<＜﹤]|\[(?=\/?[A-Z_]{4,}\])/gu;

/** A text between tags that nothing in it can close. */
export function fenced(text: string): string {
  return `<data>\n${text.replace(OPENERS, (sign) => (sign === '[' ? '&#91;' : '&lt;'))}\n</data>`;
}
