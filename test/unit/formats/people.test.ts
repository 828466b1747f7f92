import { expect, test } from '@jest/globals';
import { readPeople } from '../../../src/formats/people.js';

const read = (text: string) => readPeople(text, { role: 'judge' });

test.each([
  ['A@example.org', [['a@example.org', 'a@example.org', 'judge', null]]],
  [
    '"One, Judge" <a@example.org>; b@example.org,',
    [
      ['One, Judge', 'a@example.org', 'judge', null],
      ['b@example.org', 'b@example.org', 'judge', null],
    ],
  ],
  ['member-1\ta@example.org\tParticipant\tÉquipe Zoé', [['member-1', 'a@example.org', 'participant', 'Équipe Zoé']]],
  ['"One, Judge",a@example.org,arbitre', [['One, Judge', 'a@example.org', 'adjudicator', null]]],
  ['a@example.org,participant,red', [['a@example.org', 'a@example.org', 'participant', 'red']]],
  [
    'Équipe;Rôle;Courriel;Nom\r\n\r\nred;participant;a@example.org;member-1',
    [['member-1', 'a@example.org', 'participant', 'red']],
  ],
])('reads %j', (text, expected) => {
  const { people, problems } = read(text);
  expect(problems).toEqual([]);
  expect(people.map(({ name, email, role, team }) => [name, email, role, team])).toEqual(expected);
});

test('reports every problem on its line', () => {
  const rows = [
    'a@example.org',
    '',
    'A@example.org',
    'b@',
    'c\tc@example.org\tchef',
    'd\td@example.org\tparticipant',
    'e\te@example.org\tjudge\tred',
    'f',
    'g\tg@example.org\tjudge\t\tmore',
  ];
  expect(read(rows.join('\n')).problems.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '3 repeated-address',
    '4 bad-address',
    '5 unknown-role',
    '6 team-missing',
    '7 team-unexpected',
    '8 no-address',
    '9 too-many-cells',
  ]);
});

test('refuses a list of nobody, and one of more than 500', () => {
  expect(read(' \n').problems[0].code).toBe('empty-list');
  expect(read(Array.from({ length: 501 }, (_, n) => `j${n}@example.org`).join('\n')).problems[0].code).toBe(
    'too-many-people',
  );
});

test.each([
  ['j\tj@example.org\tspecialist', 'judge', true],
  ['j@example.org,Juge spécialiste', 'judge', true],
  ['j;j@example.org;adjudicator (specialist)', 'adjudicator', true],
  ['Nom;Courriel;Spécialiste\nj;j@example.org;Oui', 'judge', true],
  ['name,email,role,specialist\nj,j@example.org,adjudicator,no', 'adjudicator', false],
  ['name,email,specialist\nj,j@example.org,', 'judge', false],
])('reads who is a specialist in %j', (text, role, specialist) => {
  expect(read(text)).toMatchObject({ people: [{ email: 'j@example.org', role, specialist }], problems: [] });
});

test.each([
  ['name,email,specialist\nj,j@example.org,cardiology', 'bad-specialist'],
  ['j,j@example.org,specialist organizer', 'specialist-unexpected'],
  ['j,j@example.org,non-specialist', 'unknown-role'],
  ['judge-1\nJudge-1', 'repeated-name'],
])('refuses %j', (text, code) => {
  expect(read(text).problems).toContainEqual(expect.objectContaining({ severity: 'error', code }));
});

test.each(['r&d@lab.fr', "l'equipe+qa@lab.fr", 'a=b/c@sub.lab.xn--p1ai'])('takes the address %s', (email) => {
  expect(read(email)).toMatchObject({ people: [{ email }], problems: [] });
});

test.each(['a..b@lab.fr', '.a@lab.fr', 'a@lab', 'a@lab..fr', 'a@@lab.fr'])('refuses the address %s', (email) => {
  expect(read(email).problems).toMatchObject([{ code: 'bad-address' }]);
});
