/** A Python string, which may have a prefix: `'a'`, `u"a"`. */
const STRING = String.raw`[bu]?(?:'[^']*'|"[^"]*")`;

const PRINTED_FORMS = [
  // A dict, a set or a tuple of texts: {'text': …}, {'a', 'b'}, ('a',)
  String.raw`\{\s*${STRING}\s*[:,}]`,
  String.raw`\(\s*${STRING}\s*,`,
  // A call that makes an array, in NumPy, PyTorch, Arrow or R: array(['a']), c("a", "b")
  String.raw`(?:np\.|numpy\.)?(?:array|list|tensor|str_)\(\s*['"[]`,
  String.raw`c\(\s*"`,
  // A list of texts or of such calls: ['a' 'b'], [np.int64(3)]
  String.raw`\[\s*(?:[bu]?'|[bu]"|(?:np\.\w+|array|list)\()`,
  // A list of constants, or of numbers with no comma: [None], [1969 1970], [2.]
  String.raw`\[\s*(?:(?:None|True|False|nan)[\s,]*)+\]`,
  String.raw`\[\s*-?\d[\d.e+-]*(?:\s[\s\d.e+-]*\d\.?|(?<=\.))\s*\]$`,
];
const PRINTED = new RegExp(`^(?:${PRINTED_FORMS.join('|')})`);
/** The start of a text is enough, and bounds the time that matching takes. */
const SAMPLE_LENGTH = 2000;

/** Whether a cell holds what a program prints for a collection. A data frame saved as CSV has such cells. */
export function isPrintedValue(text: string): boolean {
  return PRINTED.test(text.slice(0, SAMPLE_LENGTH));
}
