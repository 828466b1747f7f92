import { Injectable } from '@nestjs/common';
import type { Language, Localized } from '../evaluation/language.js';
import type { ExportedJudgments, Remark, ExportedResults, ExportedTask } from '../outputs/workbook/report.js';
import { headerOf } from '../outputs/workbook/series.js';
import { STANDING_NAMES } from '../outputs/workbook/wording.js';
import { votesOn } from '../kinds/index.js';
import { iso } from '../platform/http/schemas.js';
import { JudgeNames } from '../results/analysis/judge-names.service.js';
import type { TaskResultsDto } from '../results/results.dto.js';
import type { VisibleResults, VisibleTask } from '../results/visible-results.js';
import { describeTerms } from '../results/wording.js';

type RunChange = NonNullable<TaskResultsDto['changes']>['runs'][number];

const LEFT_OUT: Localized = {
  en: 'This task is left out, since its questions are under embargo.',
  fr: 'Cette tâche est omise, car ses questions sont sous embargo.',
};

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

function headingOf(results: VisibleResults, language: Language): Omit<ExportedResults, 'tasks'> {
  const note = results.tasks.some(({ shown }) => shown.live) ? null : results.publication?.note;
  const remarks = [
    ...(note ? [{ subject: 'Note', detail: note }] : []),
    ...results.tasks.flatMap((task) => remarksOn(task, results, language)),
  ];
  return { title: results.campaign.title, provenance: provenanceOf(results), remarks };
}

async function judgedReport(task: VisibleTask): Promise<ExportedTask & { judged: ExportedJudgments }> {
  const detail = await task.detail('responses');
  const { setup, questions } = detail;
  const runs = [...detail.runs.values()].map(({ judged }) => judged);
  const judgments = runs.length > 0 ? await detail.judgments() : new Map<string, never>();
  return {
    ...task.shown,
    questions: questions.map(({ question }) => question),
    runs: task.shown.runs.map((run) => ({ ...run, byQuestion: detail.runs.get(run.id)?.byQuestion ?? [] })),
    votes: votesOn(task.shown.kind, setup, questions, new Set(detail.runs.keys())),
    judged: { setup, questions, runs, judgments, showsClasses: task.organizes },
  };
}

/** Gathers what a reader may see, for the files that show it. */
@Injectable()
export class ResultExports {
  constructor(private readonly judgeNames: JudgeNames) {}

  async rankings(results: VisibleResults, language: Language): Promise<ExportedResults> {
    const tasks: ExportedTask[] = [];
    for (const task of results.tasks) {
      const runs = task.shown.runs.map((run) => ({ ...run, byQuestion: [] }));
      tasks.push({ ...task.shown, questions: [], runs, significance: (await task.statistics()).significance });
    }
    return { ...headingOf(results, language), tasks };
  }

  async judged(results: VisibleResults): Promise<(ExportedTask & { judged: ExportedJudgments })[]> {
    const tasks = [];
    for (const task of results.tasks) tasks.push(await judgedReport(task));
    return tasks;
  }

  /**
   * An organizer may send the file on. So judges go by pseudonyms, and a task under embargo stays out unless it is the
   * one that was asked for.
   */
  async whole(visible: VisibleResults, language: Language, namedTask?: string): Promise<ExportedResults> {
    const secret = visible.tasks.filter(({ underEmbargo, shown }) => underEmbargo && shown.id !== namedTask);
    const results = { ...visible, tasks: visible.tasks.filter((task) => !secret.includes(task)) };
    const tasks: ExportedTask[] = [];
    for (const task of results.tasks) {
      const [analysis, diagnostics] = await Promise.all([task.analysis(), task.diagnostics?.()]);
      tasks.push({ ...(await judgedReport(task)), ...analysis, diagnostics });
    }
    const nameOf = await this.judgeNames.for(results.campaign, false);
    const heading = headingOf(results, language);
    const leftOut = secret.map(({ shown }) => ({ subject: shown.id, detail: LEFT_OUT[language] }));
    const remarks = [...(heading.remarks ?? []), ...leftOut];
    return { ...heading, remarks, judgeName: (judge) => nameOf(judge) ?? '', tasks };
  }
}
