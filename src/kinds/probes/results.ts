import { groupByKnown, meanOf, sum } from '../../evaluation/collections.js';
import type { JudgedRun, JudgedTask } from '../../evaluation/judged-task.js';
import type { ResultTable, TableCell } from '../../evaluation/result-table.js';
import type { MeasureInfo, TaskScores } from '../../evaluation/scores.js';
import {
  both,
  column,
  measure,
  type Point,
  questionsOf,
  RUN_COLUMN,
  ScoreCollector,
  subsetNamer,
  weightedMean,
} from '../plain/scores.js';
import {
  type Group,
  groupsOf,
  type Hit,
  incompleteGroups,
  isComplete,
  isFalseTriple,
  type Probe,
  PROBES,
  type Triple,
} from './probes.js';

const DEPTHS = [1, 3, 5];
const accuracyName = (depth: number): string => (depth === 1 ? 'accuracy' : `accuracy@${depth}`);

const MEASURES: MeasureInfo[] = DEPTHS.flatMap((depth) => {
  const at = (name: string, role: MeasureInfo['role'], { title, about }: Pick<Probe, 'title' | 'about'>): MeasureInfo =>
    measure(
      name,
      depth === 1 ? role : 'other',
      both(`${title.en}@${depth}`, `${title.fr}@${depth}`),
      both(
        `${about.en} A fact is known if one of its wordings has an accepted name in its top ${depth}.`,
        `${about.fr} Un fait est connu si l’une de ses formulations a un nom accepté au rang ${depth} ou mieux.`,
      ),
    );
  return [
    at(accuracyName(depth), 'main', {
      title: both('Accuracy', 'Exactitude'),
      about: both('The share of true facts that the run knows.', 'La part des faits vrais que le run connaît.'),
    }),
    at(`overall@${depth}`, 'headline', {
      title: both('Overall', 'Ensemble'),
      about: both(
        'The plain mean of the nine probes, if each has a score.',
        'La moyenne simple des neuf sondes, si chacune a un score.',
      ),
    }),
    ...PROBES.map((probe) => at(`${probe.name}@${depth}`, 'headline', probe)),
  ];
});

function hitOf({ byQuestion }: JudgedRun, triple: Triple, depth: number): Hit {
  const responses = triple
    .flatMap(({ id }) => byQuestion.get(id) ?? [])
    .filter(({ response }) => response.answer !== null);
  return responses.length === 0
    ? null
    : responses.some(({ response, figures }) => response.rank <= depth && figures?.['hit'] === 1);
}

/** A group stands under its first question, so that the bootstrap draws whole groups. */
function pointsOf(
  run: JudgedRun,
  probe: Probe,
  groups: readonly Group[],
  depth: number,
): (Point & { weight: number })[] {
  return groups.map(({ triples }) => {
    const [value, weight] = probe.count(triples.map((triple) => hitOf(run, triple, depth)));
    return { question: triples[0][0], value, weight };
  });
}

function groupsByProbe(task: JudgedTask): [Probe, Group[]][] {
  const groups = groupsOf(questionsOf(task)).filter(isComplete);
  return PROBES.map((probe): [Probe, Group[]] => [probe, groups.filter((group) => group.probe === probe)]).filter(
    ([, own]) => own.length > 0,
  );
}

export function score(task: JudgedTask): TaskScores {
  const questions = questionsOf(task);
  const facts = groupsOf(questions).flatMap(({ triples }) => triples.filter(([one]) => !isFalseTriple(one)));
  const tagged = subsetNamer(questions, ['probe', 'group', 'role', 'relation']);
  const subsetsOf: typeof tagged = (one) => [
    ...(one.tags['relation'] ? [`relation=${one.tags['relation']}`] : []),
    ...tagged(one),
  ];
  const probes = groupsByProbe(task);
  const runs = task.runs.map((run) => {
    const collector = new ScoreCollector(run.id);
    for (const depth of DEPTHS) {
      collector.mean(
        accuracyName(depth),
        facts.map((triple) => ({ question: triple[0], value: Number(hitOf(run, triple, depth)) })),
        subsetsOf,
      );
      const values = probes.flatMap(([probe, groups]) => {
        const points = pointsOf(run, probe, groups, depth);
        collector.mean(`${probe.name}@${depth}`, points, subsetsOf);
        return weightedMean(points) ?? [];
      });
      collector.set(
        `overall@${depth}`,
        'all',
        values.length === PROBES.length ? meanOf(values, Number) : null,
        sum(probes, ([, groups]) => groups.length),
      );
    }
    return collector;
  });
  return { measures: MEASURES, runs, notices: incompleteGroups(questions), openTags: ['relation'] };
}

export function tables(task: JudgedTask): ResultTable[] {
  const probes = groupsByProbe(task);
  const figures = (run: JudgedRun, probe: Probe, groups: readonly Group[]): TableCell[] => [
    groups.length,
    ...DEPTHS.flatMap((depth) => {
      const points = pointsOf(run, probe, groups, depth);
      return [weightedMean(points), sum(points, ({ weight }) => weight)];
    }),
  ];
  const probeColumn = column('text', 'Probe', 'Sonde');
  const groupsColumn = column('count', 'Groups', 'Groupes');
  const atDepths = DEPTHS.flatMap((depth) => [
    column('score', `Score@${depth}`),
    column('count', `Out of (@${depth})`, `Sur (@${depth})`),
  ]);
  return [
    {
      id: 'probes',
      title: both('Probes', 'Sondes'),
      note: both(
        'Each score with its denominator. Read them together: a run that knows a single group can score 1.',
        'Chaque score avec son dénominateur. Lisez-les ensemble : un run qui ne connaît qu’un groupe peut obtenir 1.',
      ),
      columns: [probeColumn, RUN_COLUMN, groupsColumn, ...atDepths],
      rows: probes.flatMap(([probe, groups]) =>
        task.runs.map((run) => [probe.title, { run: run.id }, ...figures(run, probe, groups)]),
      ),
    },
    {
      id: 'relations',
      title: both('By relation', 'Par relation'),
      note: both(
        'A group goes under the relation of its first fact.',
        'Un groupe est rangé sous la relation de son premier fait.',
      ),
      columns: [probeColumn, column('text', 'Relation'), RUN_COLUMN, groupsColumn, ...atDepths],
      rows: probes.flatMap(([probe, groups]) =>
        [...groupByKnown(groups, ({ triples }) => triples[0][0].tags['relation'])].flatMap(([relation, own]) =>
          task.runs.map((run) => [probe.title, relation, { run: run.id }, ...figures(run, probe, own)]),
        ),
      ),
    },
  ];
}
