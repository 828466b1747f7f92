import type { Language, Localized } from '../evaluation/language.js';
import { MODEL_USE } from '../evaluation/model-labels.js';
import type { ExportedResults, Remark } from '../outputs/workbook/exported-results.js';
import { headerOf } from '../outputs/workbook/series.js';
import { STANDING_NAMES } from '../outputs/workbook/wording.js';
import { iso } from '../platform/http/schemas.js';
import type { TaskResultsDto } from '../results/results.dto.js';
import type { VisibleResults, VisibleTask } from '../results/visible-results.js';
import { describeTerms } from '../results/wording.js';

type RunChange = NonNullable<TaskResultsDto['changes']>['runs'][number];

export function provenanceOf({ publication, tasks, now }: VisibleResults): Localized {
  if (!publication || tasks.some(({ shown }) => shown.live)) {
    return { en: `Live figures at ${iso(now)}`, fr: `Chiffres en direct au ${iso(now)}` };
  }
  const { number, publishedAt } = publication;
  return { en: `Publication ${number}, of ${publishedAt}`, fr: `Publication ${number}, du ${publishedAt}` };
}

function describeChange(
  task: TaskResultsDto,
  { name, team, before, after, scores }: RunChange,
  language: Language,
): string {
  const place = (one: RunChange['before']): string => {
    if (!one) return 'absent';
    if (one.rank === null) return STANDING_NAMES[one.standing][language];
    return `${{ en: 'rank', fr: 'rang' }[language]} ${one.rank}`;
  };
  const figure = (value: number | null): string =>
    value?.toLocaleString(language, { minimumFractionDigits: 4, maximumFractionDigits: 4 }) ?? 'n/a';
  const moves = scores.map((one) => `${headerOf(task, one, language)} ${figure(one.before)} → ${figure(one.after)}`);
  return `${name} (${team}) · ${[`${place(before)} → ${place(after)}`, ...moves].join(' · ')}`;
}

function remarksOn({ shown, terms }: VisibleTask, { campaign }: VisibleResults, language: Language): Remark[] {
  const remarks: Remark[] = [];
  const add = (subject: Localized, detail: string): void =>
    void remarks.push({ subject: `${subject[language]} (${shown.id})`, detail });
  if (terms && !shown.live) add({ en: 'Publication', fr: 'Publication' }, describeTerms(terms, campaign)[language]);
  if (shown.rehearsal) {
    const detail = { en: 'This task counts for nothing.', fr: 'Cette tâche ne compte pas.' };
    add({ en: 'Rehearsal', fr: 'Répétition' }, detail[language]);
  }
  for (const sentence of shown.modelUse) add(MODEL_USE, sentence);
  if (shown.changes) {
    const { since, verdicts, runs } = shown.changes;
    const subject = { en: `Since publication ${since}`, fr: `Depuis la publication ${since}` };
    add(subject, { en: `Verdicts changed: ${verdicts}`, fr: `Verdicts modifiés : ${verdicts}` }[language]);
    for (const run of runs) add(subject, describeChange(shown, run, language));
  }
  for (const { id, reason } of shown.withdrawn) {
    add({ en: 'Withdrawn question', fr: 'Question retirée' }, `${id} · ${reason}`);
  }
  for (const { changedAt, message } of shown.ruleChanges) {
    add({ en: 'Rule changed', fr: 'Règle modifiée' }, `${changedAt} · ${message}`);
  }
  return remarks;
}

/** Where exported figures come from, and what their reader must know of them. */
export function headingOf(
  results: VisibleResults,
  language: Language,
): Required<Pick<ExportedResults, 'title' | 'provenance' | 'remarks'>> {
  const note = results.tasks.some(({ shown }) => shown.live) ? null : results.publication?.note;
  const remarks = [
    ...(note ? [{ subject: 'Note', detail: note }] : []),
    ...results.tasks.flatMap((task) => remarksOn(task, results, language)),
  ];
  return { title: results.campaign.title, provenance: provenanceOf(results), remarks };
}
