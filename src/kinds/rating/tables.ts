import type { JudgedQuestion, ValuedTask } from '../../evaluation/judged-task.js';
import { both } from '../../evaluation/language.js';
import type { ResultTable, TableColumn } from '../../evaluation/result-table.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Score } from '../../evaluation/scores.js';
import { column, RUN_COLUMN } from '../plain/scores.js';
import { endsOf } from './criteria.js';
import { RATING, type RatingValue, score, subsetOf } from './score.js';
import { criteriaIn } from './settings.js';

/** The criteria side by side. With one, the ranking says it all. */
export function tables(task: ValuedTask<JudgedQuestion, RatingValue>, setup: TaskSetup): ResultTable[] {
  const criteria = criteriaIn(setup.rules);
  if (criteria.length === 1) return [];
  const columns = criteria.map((criterion): TableColumn => {
    const [lowest, highest] = endsOf(criterion);
    return column('score', `${criterion.name} (${lowest} to ${highest})`, `${criterion.name} (${lowest} à ${highest})`);
  });
  const rows = score(task, setup).runs.map(({ id, scores }) => {
    const on = (subset: string): Score | undefined =>
      scores.find((one) => one.measure === RATING && one.subset === subset);
    const values = criteria.map((criterion) => on(subsetOf(criterion))?.value ?? null);
    return [{ run: id }, ...values, on('all')?.judgedShare ?? null];
  });
  return [
    {
      id: 'criteria',
      title: both('Ratings by criterion', 'Notes par critère'),
      note: both(
        'The mean verdict. While the judged share is under 1, a missing verdict counts as the lowest option.',
        'Le verdict moyen. Tant que la part jugée est inférieure à 1, un verdict manquant compte pour l’option la plus basse.',
      ),
      columns: [RUN_COLUMN, ...columns, column('score', 'Judged share', 'Part jugée')],
      rows,
    },
  ];
}
