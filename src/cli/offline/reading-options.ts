import { type Command, InvalidArgumentError } from 'commander';
import { type Encoding, ENCODINGS } from '../../evaluation/encodings.js';
import { type ReadingHints, type Separator, SEPARATORS } from '../../formats/reading.js';
import { fold, vocabulary } from '../../formats/table/columns.js';
import { TASK_TABLES } from '../../formats/task-tables.js';
import { say } from '../output.js';

const TABLES = ['runs', 'questions', 'judgments', 'corpus', 'sample', 'guidelines', ...TASK_TABLES] as const;
export type TableRole = (typeof TABLES)[number];

/** `plain` is a value given with no table's name before it. */
type ByTable<Value> = Partial<Record<TableRole | 'plain', Value>>;

export interface ReadingOptions {
  encoding?: ByTable<Encoding>;
  separator?: ByTable<Separator>;
  sheet?: ByTable<string>;
}

const ENCODING_WORDS = vocabulary<Encoding>({
  'utf-8': 'utf-8, utf-8-sig',
  'utf-16le': 'utf-16le, utf-16',
  'utf-16be': 'utf-16be',
  'windows-1252': 'windows-1252, cp1252, latin-1, iso-8859-1, ansi',
  'iso-8859-15': 'iso-8859-15, latin-9',
  macintosh: 'macintosh, mac roman',
});

function refuse(choices: readonly string[]): never {
  const list = choices.join(', ');
  throw new InvalidArgumentError(say({ en: `Give one of: ${list}.`, fr: `Valeurs possibles : ${list}.` }));
}

export function parseEncoding(text: string): Encoding {
  return ENCODING_WORDS.get(fold(text)) ?? refuse(ENCODINGS);
}

export function encodingHelp(): string {
  const help = say({
    en: 'the encoding of text that is not UTF-8',
    fr: 'l’encodage d’un texte qui n’est pas en UTF-8',
  });
  return `${help} (${ENCODINGS.join(', ')})`;
}

function separatorOf(text: string): Separator {
  const names = Object.keys(SEPARATORS) as Separator[];
  const given = text === '\\t' ? 'tab' : text.toLowerCase();
  return names.find((name) => name === given || SEPARATORS[name] === given) ?? refuse(names);
}

function byTable<Value>(parse: (text: string) => Value): (text: string, before?: ByTable<Value>) => ByTable<Value> {
  return (text, before) => {
    const table = TABLES.find((name) => text.startsWith(`${name}=`));
    return { ...before, [table ?? 'plain']: parse(text.slice(table ? table.length + 1 : 0)) };
  };
}

/** `main` is given where the command reads several tables. */
export function addReadingOptions(command: Command, main?: TableRole): Command {
  const several = main !== undefined;
  const others = TABLES.filter((table) => table !== main && table !== 'guidelines').map((table) => `${table}=`);
  const ofMain = say({
    en: several ? `; for the ${main}, unless it starts with ${others.join(' or ')}` : '',
    fr: several ? ` ; pour les ${main}, sauf s’il est précédé de ${others.join(' ou ')}` : '',
  });
  const ofAll = say({
    en: several ? '; of every workbook, unless it starts with runs=, questions= or judgments=' : '',
    fr: several ? ' ; de chaque classeur, sauf si elle est précédée de runs=, questions= ou judgments=' : '',
  });
  const separator = say({
    en: 'the separator, in place of the one detected',
    fr: 'le séparateur, au lieu de celui détecté',
  });
  return command
    .option('--encoding <name>', encodingHelp() + ofMain, byTable(parseEncoding))
    .option('--separator <name>', `${separator} (${Object.keys(SEPARATORS).join(', ')})${ofMain}`, byTable(separatorOf))
    .option('--sheet <name>', say({ en: 'the sheet to read', fr: 'la feuille à lire' }) + ofAll, byTable(String));
}

/** A plain encoding or separator goes to the command's main table only: the others come from other people. */
export function hintsFor(
  { encoding, separator, sheet }: ReadingOptions,
  table: TableRole,
  isMain: boolean,
): ReadingHints {
  return {
    encoding: encoding?.[table] ?? (isMain ? encoding?.plain : undefined),
    separator: separator?.[table] ?? (isMain ? separator?.plain : undefined),
    sheet: sheet?.[table] ?? sheet?.plain,
  };
}
