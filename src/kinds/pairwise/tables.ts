import { groupBy, meanOf, ratio, sum } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import type { ResultTable, TableCell } from '../../evaluation/result-table.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { fleissKappa, krippendorffAlpha } from '../../evaluation/statistics/coefficients.js';
import { holm } from '../../evaluation/statistics/holm.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { RandomisationTest } from '../../evaluation/statistics/randomisation.js';
import { both, column, RUN_COLUMN } from '../plain/scores.js';
import { comparisonsOf } from './forfeits.js';
import { strengthIntervals, strengthsOf } from './strengths.js';
import {
  approval,
  ballotsAmong,
  byCriterion,
  type Choice,
  CHOICES,
  type Comparison,
  problemsOf,
  shareOf,
  swapped,
  winRate,
} from './votes.js';
import { flagsOf } from './wording.js';

const CRITERION = column('text', 'Criterion', 'Critère');
const ITEMS = column('count', 'Comparisons', 'Comparaisons');
const PAIR = [column('text', 'Run A'), column('text', 'Run B'), CRITERION, ITEMS];

const lead = (choices: readonly Choice[]): number => shareOf(choices, 'a') - shareOf(choices, 'b');
const majorityOf = (choices: readonly Choice[]): Choice | null =>
  CHOICES.find((choice) => shareOf(choices, choice) > 0.5) ?? null;

function pairTables(
  { runs }: JudgedTask,
  all: readonly Comparison[],
  rules: TaskRules,
  test: RandomisationTest,
): ResultTable[] {
  const byPair = groupBy(all, (one) => one.runs.join('\n'));
  const lines = runs.flatMap((a) =>
    runs.flatMap((b) => {
      const criteria = byCriterion(byPair.get(`${a.id}\n${b.id}`) ?? [], rules).map(([name, own]) => ({
        name,
        votes: own.map(({ choices }) => choices),
      }));
      const ps = criteria.map(({ votes }) => test.p(votes.map(lead)));
      const adjusted = holm(ps);
      return criteria.map(({ name, votes }, at) => {
        const heading: TableCell[] = [{ run: a.id }, { run: b.id }, name, votes.length];
        return { heading, votes, ps: [ps[at] ?? null, adjusted[at] ?? null] };
      });
    }),
  );
  return [
    {
      id: 'head-to-head',
      title: both('Head to head', 'Face à face'),
      note: both(
        'p comes from a paired randomisation test on each comparison’s balance of votes, and is adjusted by Holm’s method across the criteria.',
        'p vient d’un test de randomisation apparié sur l’écart des votes de chaque comparaison, puis est ajusté au nombre de critères par la méthode de Holm.',
      ),
      columns: [
        ...PAIR,
        column('score', 'Approval of A', 'Approbation de A'),
        column('score', 'Approval of B', 'Approbation de B'),
        column('score', 'Win rate of A', 'Victoires de A'),
        column('score', 'p'),
        column('score', 'Adjusted p', 'p ajusté'),
      ],
      rows: lines.map(({ heading, votes, ps }) => [
        ...heading,
        meanOf(votes, approval),
        meanOf(votes, (one) => approval(one.map(swapped))),
        meanOf(votes, winRate),
        ...ps,
      ]),
    },
    {
      id: 'majority',
      title: both('Majority', 'Majorité'),
      note: both(
        'The share of comparisons in which each answer has more than half of the votes.',
        'La part des comparaisons où chaque réponse obtient plus de la moitié des votes.',
      ),
      columns: [
        ...PAIR,
        column('score', 'A'),
        column('score', 'B'),
        column('score', 'Both', 'Les deux'),
        column('score', 'Neither', 'Aucun'),
        column('score', 'No majority', 'Sans majorité'),
      ],
      rows: lines.map(({ heading, votes }) => [
        ...heading,
        ...[...CHOICES, null].map((choice) => meanOf(votes, (one) => Number(majorityOf(one) === choice))),
      ]),
    },
  ];
}

function strengthTable({ runs }: JudgedTask, criteria: [string, Comparison[]][]): ResultTable {
  const rows = criteria.flatMap(([name, own]) => {
    const { byRun, smoothed } = strengthsOf(own);
    const intervals = strengthIntervals(own);
    const remark =
      byRun.size === 0
        ? both('the pairs do not connect all the runs', 'les paires ne relient pas tous les runs')
        : smoothed
          ? both('half a vote added each way', 'un demi-vote ajouté de chaque côté')
          : '';
    return runs.map(({ id }) => [
      name,
      { run: id },
      byRun.get(id) ?? null,
      ...(intervals.get(id) ?? [null, null]),
      remark,
    ]);
  });
  return {
    id: 'strength',
    title: both('Bradley-Terry', 'Bradley-Terry'),
    note: both(
      'Log strengths, with 95% bootstrap intervals over comparisons. If some runs never win against the rest, half a vote is added each way to every pair.',
      'Logarithmes des forces, avec intervalles bootstrap à 95 % sur les comparaisons. Si des runs ne gagnent jamais contre les autres, un demi-vote est ajouté de chaque côté à chaque paire.',
    ),
    columns: [
      CRITERION,
      RUN_COLUMN,
      column('score', 'Strength', 'Force'),
      column('score', 'From', 'De'),
      column('score', 'To', 'À'),
      column('text', 'Remark', 'Remarque'),
    ],
    rows,
  };
}

function judgesTable(criteria: [string, Comparison[]][], test: RandomisationTest): ResultTable {
  const rows = criteria.map(([name, own]) => {
    const shown = own.map(({ asShown }) => asShown).filter(({ length }) => length > 0);
    const [first = 0, second = 0] = ['a', 'b'].map((side) => sum(shown.flat(), (choice) => Number(choice === side)));
    const shared = shown.filter(({ length }) => length > 1);
    return [
      name,
      shown.length,
      krippendorffAlpha(shared),
      fleissKappa(shared),
      ratio(first, first + second),
      test.p(shown.map(lead)),
    ];
  });
  return {
    id: 'judges',
    title: both('Agreement and position', 'Accord et position'),
    note: both(
      'Agreement is on the four answers. Among the votes for one text, about half should go to the one shown first; a small p says that position sways the judges, provided that the order was balanced.',
      'L’accord porte sur les quatre réponses. Parmi les votes pour un seul texte, la moitié environ devrait aller au premier affiché ; un petit p indique que la position influence les juges, pourvu que l’ordre ait été équilibré.',
    ),
    columns: [
      CRITERION,
      ITEMS,
      column('score', 'Krippendorff’s alpha', 'Alpha de Krippendorff'),
      column('score', 'Fleiss’ kappa', 'Kappa de Fleiss'),
      column('score', 'Votes for the first', 'Votes pour le premier'),
      column('score', 'p'),
    ],
    rows,
  };
}

function problemsTable(task: JudgedTask, rules: TaskRules): ResultTable {
  const ballots = ballotsAmong(task);
  const read = task.runs
    .map(({ id }) => ({ id, ticks: problemsOf(ballots, id) }))
    .filter(({ ticks }) => ticks.length > 0);
  const known = flagsOf(rules);
  const flags = [
    ...new Set([...known.map(({ value }) => value), ...read.flatMap(({ ticks }) => ticks.flat(2)).sort()]),
  ];
  return {
    id: 'problems',
    title: both('Writing problems', 'Défauts d’écriture'),
    note: both(
      'The share of judges who tick each problem, averaged over the run’s texts.',
      'La part des juges qui cochent chaque défaut, en moyenne sur les textes du run.',
    ),
    columns: [
      RUN_COLUMN,
      ...flags.map((flag) => ({
        title: known.find(({ value }) => value === flag)?.title ?? flag,
        format: 'score' as const,
      })),
    ],
    rows: read.map(({ id, ticks }) => [
      { run: id },
      ...flags.map((flag) => meanOf(ticks, (judges) => meanOf(judges, (one) => Number(one.includes(flag))) ?? 0)),
    ]),
  };
}

export function tables(task: JudgedTask, { rules }: TaskSetup): ResultTable[] {
  const all = comparisonsOf(task, rules);
  const criteria = byCriterion(all, rules);
  const test = new RandomisationTest(DEFAULT_SAMPLING);
  return [
    ...pairTables(task, all, rules, test),
    strengthTable(task, criteria),
    problemsTable(task, rules),
    judgesTable(criteria, test),
  ];
}
