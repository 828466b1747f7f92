const MAX_CELL_LENGTH = 32_767;
const MAX_SHEET_NAME_LENGTH = 31;
const CUT_MARK = ' […]';

/** What XML cannot hold: most control characters, half a surrogate pair, and two non-characters. */
const ILLEGAL_IN_XML = /(?![\t\n\r\x80-\x9f])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
/** Excel reads `_x0041_` as the letter A. */
const START_OF_ESCAPE = /_(?=x[0-9a-f]{4}_)/gi;

function head(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Cs}$/u, '');
}

function tail(text: string, length: number): string {
  return text.slice(-length).replace(/^\p{Cs}/u, '');
}

/** A text as a cell can hold it. What has to go leaves a visible mark. */
export function cellText(text: string): string {
  const legal = text.replace(/\r\n?|[\v\f]/g, '\n').replace(ILLEGAL_IN_XML, '\ufffd');
  const fitted = legal.length > MAX_CELL_LENGTH ? head(legal, MAX_CELL_LENGTH - CUT_MARK.length) + CUT_MARK : legal;
  return fitted.replace(START_OF_ESCAPE, '_x005F_');
}

/** Cuts in the middle, since long names tend to differ at the end. */
function shorten(name: string, length: number): string {
  const ending = 8;
  return name.length <= length ? name : `${head(name, length - ending - 1)}…${tail(name, ending)}`;
}

/** Hands out sheet names that Excel accepts, distinct even without regard to case. */
export function sheetNamer(): (wanted: string) => string {
  const taken = new Set(['history']); // Excel keeps this one for itself.
  return (wanted) => {
    const legal = wanted
      .replace(/[\\/?*:[\]]/g, '-')
      .replace(START_OF_ESCAPE, '-')
      .replace(ILLEGAL_IN_XML, ' ')
      .replace(/\s+/g, ' ')
      .replace(/^[' ]+|[' ]+$/g, '');
    let name = shorten(legal, MAX_SHEET_NAME_LENGTH);
    for (let n = 2; name === '' || taken.has(name.toLowerCase()); n += 1) {
      const suffix = ` (${n})`;
      name = shorten(legal, MAX_SHEET_NAME_LENGTH - suffix.length) + suffix;
    }
    taken.add(name.toLowerCase());
    return name;
  };
}
