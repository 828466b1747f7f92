import { parse } from 'csv-parse/sync';
import { isMailAddress } from './mail-address.js';
import { PEOPLE_PROBLEMS } from './messages/people.js';
import type { Problem } from './problem.js';
import { ProblemList, type ReportProblem } from './report.js';
import { columnNamed, countKnownNames, fold, MAX_TITLE_ROWS, vocabulary } from './table/columns.js';
import type { TableShape } from './table/shape.js';

export const MAX_LISTED_PEOPLE = 500;
export const MAX_LIST_LENGTH = 200_000;
const MAX_LENGTH = 200;

const ROLE_WORDS = {
  organizer: ['organizer', 'organiser', 'organisateur', 'organisatrice'],
  participant: ['participant', 'participante'],
  judge: ['judge', 'juge'],
  adjudicator: ['adjudicator', 'arbitre'],
};
type Role = keyof typeof ROLE_WORDS;

const SPECIALIST_WORD = /sp[eé]cialiste?/i;
const TICK_WORDS = {
  yes: ['yes', 'y', 'oui', 'o', 'true', 'vrai', '1', 'x'],
  no: ['no', 'n', 'non', 'false', 'faux', '0'],
};

const COLUMNS = ['first_name', 'name', 'email', 'role', 'team', 'specialist'] as const;
type Column = (typeof COLUMNS)[number];

export const PEOPLE_SHAPE: TableShape = {
  columns: COLUMNS,
  synonyms: vocabulary({
    first_name: 'prénom, given name',
    name: 'nom, full name, nom complet, nom et prénom, prénom et nom, last name, surname, family name, nom de famille',
    email: 'address, mail, mél, adresse, courriel, adresse e-mail, adresse mail, adresse électronique, e-mail address',
    team: 'équipe, team name, nom de l’équipe',
    specialist: 'spécialiste',
  }),
  fits: (columns) => columns.includes('email'),
};
type Cells = Partial<Record<Column, string>>;

export interface ListedPerson {
  line: number;
  name: string;
  email: string | null;
  role: Role;
  team: string | null;
  specialist: boolean;
}

/** For the lines that do not give their own. */
export interface ListDefaults {
  role: Role;
  team?: string | undefined;
}

function meaningOf<Key extends string>(words: Record<Key, string[]>, text: string): Key | undefined {
  return (Object.keys(words) as Key[]).find((key) => words[key].includes(fold(text)));
}

export const mayBeSpecialist = (role: Role): boolean => role === 'judge' || role === 'adjudicator';

/** "specialist" may come with a role. Alone, it is a judge, unless the list is one of adjudicators. */
function roleIn(text: string, defaultRole: Role): Role | undefined {
  const rest = text.replace(SPECIALIST_WORD, '');
  if (rest === text || fold(rest) !== '') return meaningOf(ROLE_WORDS, rest);
  return mayBeSpecialist(defaultRole) ? defaultRole : 'judge';
}

/** By the role's words, or by a column of its own. Undefined when that column holds neither a yes nor a no. */
function isSpecialist({ role = '', specialist = '' }: Cells): boolean | undefined {
  if (SPECIALIST_WORD.test(role)) return true;
  if (/^-?$/.test(specialist)) return false;
  const tick = meaningOf(TICK_WORDS, specialist);
  return tick && tick === 'yes';
}

function splitRow(line: string): string[] {
  const unquoted = line.replace(/"[^"]*"/g, '');
  const delimiter = ['\t', ';', ','].find((one) => unquoted.includes(one)) ?? '\t';
  try {
    return (parse(line, { delimiter, relax_quotes: true })[0] ?? []).map((cell) => cell.trim());
  } catch {
    // A quote that never closes is part of the text.
    return line.split(delimiter).map((cell) => cell.trim());
  }
}

/** `a@x.org, Name <b@x.org>`, as a mail program writes its recipients. Null when the line is something else. */
function recipientsOf(line: string): Cells[] | null {
  const recipient = /\s*(?:([^\s<>,;"@]+@[^\s<>,;]+)|(?:"([^"]*)"\s*|([^<>@\t]*))<([^<>]*)>)\s*(?:[,;]\s*|$)/y;
  const found: Cells[] = [];
  while (recipient.lastIndex < line.length) {
    const match = recipient.exec(line);
    if (!match) return null;
    found.push({ name: (match[2] ?? match[3] ?? '').trim(), email: (match[1] ?? match[4] ?? '').trim() });
  }
  return found;
}

function headerOf(cells: string[]): (Column | undefined)[] | null {
  const named = cells.map((cell) => columnNamed(cell, PEOPLE_SHAPE) as Column | undefined);
  // Beside a column of e-mail addresses, "address" is the postal one.
  const isPostal = (cell: string): boolean => /^(address|adresse)$/.test(fold(cell));
  const hasEmail = cells.some((cell, at) => named[at] === 'email' && !isPostal(cell));
  const columns = named.map((column, at) => (hasEmail && isPostal(cells[at] ?? '') ? undefined : column));
  const known = columns.filter((column) => column !== undefined);
  return known.length >= Math.min(2, cells.length) && !cells.some((cell) => cell.includes('@')) ? columns : null;
}

/** The lines above a header, unless one of them has an address. */
function countTitleRows(rows: readonly string[]): number {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const first = top.findIndex((row) => row.includes('@') || countKnownNames(splitRow(row), PEOPLE_SHAPE) >= 2);
  return first < 0 || top[first]?.includes('@') ? 0 : first;
}

function columnsWithoutHeader([first = '', second = '']: string[]): Column[] {
  if (!first.includes('@') || second.includes('@')) return ['name', 'email', 'role', 'team'];
  return roleIn(second, 'judge') ? ['email', 'role', 'team'] : ['email', 'name', 'role', 'team'];
}

function personOf(cells: Cells, defaults: ListDefaults, line: number, report: ReportProblem): ListedPerson | null {
  const email = cells.email?.toLowerCase() || null;
  const name = [cells.first_name, cells.name].filter(Boolean).join(' ') || email;
  const role = cells.role ? roleIn(cells.role, defaults.role) : defaults.role;
  const specialist = isSpecialist(cells);
  const team = cells.team || (role === 'participant' && defaults.team) || null;
  const tooLong = (['email', 'name', 'team'] as const).find(
    (column) => (({ name, email, team })[column]?.length ?? 0) > MAX_LENGTH,
  );

  if (tooLong) report(PEOPLE_PROBLEMS['too-long'](MAX_LENGTH), line, tooLong);
  else if (email && !isMailAddress(email)) report(PEOPLE_PROBLEMS['bad-address'](email), line, 'email');
  else if (!email && name?.includes('@')) report(PEOPLE_PROBLEMS['bad-address'](name), line, 'email');
  else if (!name) report(PEOPLE_PROBLEMS['name-missing'](), line, 'name');
  else if (!role) report(PEOPLE_PROBLEMS['unknown-role'](cells.role ?? ''), line, 'role');
  else if (specialist === undefined)
    report(PEOPLE_PROBLEMS['bad-specialist'](cells.specialist ?? ''), line, 'specialist');
  else if (specialist && !mayBeSpecialist(role)) report(PEOPLE_PROBLEMS['specialist-unexpected'](name), line, 'role');
  else if (role === 'participant' && !team) report(PEOPLE_PROBLEMS['team-missing'](name), line, 'team');
  else if (role !== 'participant' && team) report(PEOPLE_PROBLEMS['team-unexpected'](name), line, 'team');
  else return { line, name, email, role, team, specialist };
  return null;
}

/** Reads pasted addresses, `Name <address>`, or rows of name, address, role and team, with or without a header. */
export function readPeople(text: string, defaults: ListDefaults): { people: ListedPerson[]; problems: Problem[] } {
  const problems = new ProblemList('list');
  const { report } = problems;
  const people: ListedPerson[] = [];
  const firstLines = new Map<string, number>();
  let header: ReturnType<typeof headerOf> | undefined;

  function entriesOf(row: string, line: number): Cells[] {
    const cells = splitRow(row);
    if (header === undefined && (header = headerOf(cells))) return [];
    const recipients = header ? null : recipientsOf(row.trim());
    if (recipients) return recipients;
    const columns = header ?? columnsWithoutHeader(cells);
    if (cells.slice(columns.length).some(Boolean)) {
      report(PEOPLE_PROBLEMS['too-many-cells'](columns.length), line);
      return [];
    }
    const entry: Cells = Object.fromEntries(columns.flatMap((column, at) => (column ? [[column, cells[at]]] : [])));
    const [named, ...others] = recipientsOf(entry.email ?? '') ?? [];
    return [named && others.length === 0 ? { ...entry, ...named, name: entry.name || named.name } : entry];
  }

  const rows = text
    .normalize('NFC')
    .replace(/[\u00A0\u202F]/g, ' ')
    .split(/\r\n|\r|\n/);
  const titles = countTitleRows(rows);
  for (const [index, row] of rows.entries()) {
    const line = index + 1;
    if (index < titles || /^(sep=.)?[\s,;]*$/.test(row)) continue;
    for (const cells of entriesOf(row, line)) {
      const person = personOf(cells, defaults, line, report);
      if (!person) continue;
      const key = JSON.stringify([person.role, person.email ?? [person.name, person.team]]).toLowerCase();
      const first = firstLines.get(key);
      if (person.email && first) report(PEOPLE_PROBLEMS['repeated-address'](person.email, first), line, 'email');
      else if (first) report(PEOPLE_PROBLEMS['repeated-name'](person.name, first), line, 'name');
      else people.push(person);
      if (!person.email) report(PEOPLE_PROBLEMS['no-address'](person.name), line, 'email');
      firstLines.set(key, first ?? line);
    }
  }
  if (people.length > MAX_LISTED_PEOPLE) report(PEOPLE_PROBLEMS['too-many-people'](MAX_LISTED_PEOPLE));
  if (people.length === 0 && problems.errorCount === 0) report(PEOPLE_PROBLEMS['empty-list']());
  return { people: people.slice(0, MAX_LISTED_PEOPLE), problems: problems.sorted() };
}
