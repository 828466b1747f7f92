import type { TaskScope } from '../campaigns/scope.js';
import type { Localized } from '../evaluation/language.js';
import { kindOf } from '../kinds/index.js';
import { iso } from '../platform/http/schemas.js';
import type { TaskOverview } from './overview.dto.js';

export type Counts = Record<
  'judges' | 'specialists' | 'adjudicators' | 'specialistAdjudicators' | 'teams' | 'questions' | 'reports' | 'appeals',
  number
>;

export interface TaskState extends Pick<TaskScope, 'campaign' | 'task' | 'timeline' | 'now'> {
  extensions: TaskOverview['extensions'];
  counts: Counts;
  judging: TaskOverview['judging'];
  runs: number;
  ofKind: KindSteps;
  lacksVerdicts: boolean;
  /** The judging has ended on a sample. */
  isEstimated: boolean;
  published: boolean;
  /** The latest results are preliminary, and take no more appeals. */
  awaitsFinal: boolean;
  /** Set while teams may appeal. */
  appealsUntil: Date | null;
}

interface Step {
  code: string;
  blocking: boolean;
  page: string;
  message: Localized;
}

/** What a task's kind adds to the steps that all kinds have. */
export interface KindSteps {
  scope: TaskScope;
  preparation: Step[];
  /** Decisions that the scores wait for. */
  rulings: Step[];
}

export function blocker(code: string, page: string, message: Localized): Step {
  return { code, blocking: true, page, message };
}

export function chore(code: string, page: string, message: Localized): Step {
  return { code, blocking: false, page, message };
}

const campaignPage = ({ campaign }: Pick<TaskState, 'campaign'>, tab: string): string =>
  `/c/${encodeURIComponent(campaign.slug)}/${tab}`;
export const taskPage = (state: Pick<TaskState, 'campaign' | 'task'>, tab: string): string =>
  campaignPage(state, `t/${encodeURIComponent(state.task.slug)}/${tab}`);

/** Once the common deadline has passed, the extension that keeps the task open the longest. */
function lastExtension({ timeline, extensions, now }: TaskState): TaskState['extensions'][number] | undefined {
  return timeline.deadline && timeline.deadline <= now ? extensions.at(-1) : undefined;
}

export function nextEvent(state: TaskState): TaskOverview['next'] {
  const { task, timeline, runs, lacksVerdicts, published, appealsUntil } = state;
  const { corpusAt, questionsAt, deadline } = timeline;
  if (timeline.phase === 'draft') return { event: 'schedule', at: null };
  if (timeline.phase === 'closed') {
    if (appealsUntil) return { event: 'appeals', at: iso(appealsUntil) };
    if (state.awaitsFinal) return { event: 'final', at: null };
    if (lacksVerdicts) return { event: 'judging', at: null };
    return published || runs === 0 ? null : { event: 'publication', at: null };
  }
  if (timeline.questionsReleased) {
    return { event: 'deadline', at: lastExtension(state)?.deadline ?? iso(deadline) };
  }
  const corpusFirst = task.corpusId !== null && !timeline.corpusReleased && iso(corpusAt) !== iso(questionsAt);
  return corpusFirst ? { event: 'corpus', at: iso(corpusAt) } : { event: 'questions', at: iso(questionsAt) };
}

export function campaignSteps(scope: Pick<TaskState, 'campaign'>, pendingRegistrations: number): Step[] {
  if (pendingRegistrations === 0) return [];
  return [
    chore('pending-registrations', campaignPage(scope, 'people'), {
      en: `Registrations that await your decision: ${pendingRegistrations}`,
      fr: `Inscriptions qui attendent votre décision : ${pendingRegistrations}`,
    }),
  ];
}

/** What an organizer has to do in a task, blockers first. */
export function stepsOf(state: TaskState): Step[] {
  const steps = [...preparation(state), ...staffing(state), ...rulings(state), ...publishing(state)];
  return steps.sort((a, b) => Number(b.blocking) - Number(a.blocking));
}

function* preparation(state: TaskState): Generator<Step> {
  const { timeline, counts } = state;
  if (counts.questions === 0 && !kindOf(state.task.kind).takesAnyFile) {
    yield blocker('no-questions', taskPage(state, 'settings/questions'), { en: 'No question', fr: 'Aucune question' });
  }
  yield* state.ofKind.preparation;
  if (timeline.phase === 'closed') return;
  if (timeline.suspension) {
    const { reason } = timeline.suspension;
    yield blocker('suspended', taskPage(state, 'schedule'), {
      en: `Suspended: ${reason}`,
      fr: `Suspendue : ${reason}`,
    });
  } else if (timeline.questionsAt === null) {
    yield blocker('no-schedule', taskPage(state, 'schedule'), {
      en: 'No date for the release of the questions',
      fr: 'Aucune date de diffusion des questions',
    });
  } else if (timeline.deadline === null) {
    yield chore('no-deadline', taskPage(state, 'schedule'), {
      en: 'No deadline for runs',
      fr: 'Aucune date limite pour les runs',
    });
  }
  if (lastExtension(state)) {
    const teams = state.extensions.map(({ team }) => team).join(', ');
    yield chore('extension', taskPage(state, 'schedule'), {
      en: `The deadline has passed, and an extension keeps uploads open for: ${teams}`,
      fr: `La date limite est passée, et une prolongation garde les dépôts ouverts pour : ${teams}`,
    });
  }
  if (counts.teams === 0)
    yield blocker('no-team', campaignPage(state, 'people'), { en: 'No team', fr: 'Aucune équipe' });
}

function* staffing(state: TaskState): Generator<Step> {
  const { task, timeline, counts, judging } = state;
  const { itemType } = kindOf(task.kind);
  if (!itemType?.isAsked(task.rules)) return;
  const { judges, specialists, specialistsFor } = task.rules.judging;
  const people = campaignPage(state, 'people');
  const judgingAhead = timeline.phase !== 'closed' || judging.awaiting > 0;
  if (judgingAhead && counts.judges < judges) {
    yield blocker('too-few-judges', people, {
      en: `Too few judges: ${counts.judges} of the ${judges} that the rules need`,
      fr: `Trop peu de juges : ${counts.judges}, alors que les règles en demandent ${judges}`,
    });
  }
  if (judgingAhead && specialistsFor === 'all' && counts.specialists < specialists) {
    const tooFew = {
      en: `Too few specialist judges: ${counts.specialists} of ${specialists}`,
      fr: `Trop peu de juges spécialistes : ${counts.specialists} sur ${specialists}`,
    };
    const none = { en: 'No specialist judge', fr: 'Aucun juge spécialiste' };
    yield blocker('too-few-specialists', people, counts.specialists === 0 ? none : tooFew);
  }
  if (!itemType.isDisputable) return;
  if (specialists > 0 && counts.specialistAdjudicators === 0) {
    yield blocker('no-specialist-adjudicator', people, {
      en: 'No specialist adjudicator, and nobody else may settle disputes or appeals',
      fr: 'Aucun arbitre spécialiste, et nul autre ne peut trancher les désaccords ou les recours',
    });
  } else if (judging.disputed > 0 && counts.adjudicators === 0) {
    yield blocker('no-adjudicator', people, {
      en: `No adjudicator, and disputes are waiting: ${judging.disputed}`,
      fr: `Aucun arbitre, et des désaccords attendent : ${judging.disputed}`,
    });
  }
}

function* rulings(state: TaskState): Generator<Step> {
  const { counts } = state;
  yield* state.ofKind.rulings;
  if (counts.reports > 0) {
    yield chore('open-reports', taskPage(state, 'questions?view=reports'), {
      en: `Open reports on questions: ${counts.reports}`,
      fr: `Signalements de questions à traiter : ${counts.reports}`,
    });
  }
}

function* publishing(state: TaskState): Generator<Step> {
  const { task, counts, awaitsFinal } = state;
  const results = campaignPage(state, 'results');
  if (nextEvent(state)?.event === 'publication') {
    const whole = { en: 'Every item is judged: ready to publish', fr: 'Tous les éléments sont jugés : prêt à publier' };
    const toDepth = {
      en: `Judged down to rank ${task.judgingDepth}: ready to publish, with scores as ranges`,
      fr: `Jugé jusqu’au rang ${task.judgingDepth} : prêt à publier, avec des scores en fourchettes`,
    };
    const plain = { en: 'Ready to publish', fr: 'Prêt à publier' };
    const sampled = {
      en: 'Judged on a sample: ready to publish, with scores as estimates',
      fr: 'Jugé sur un échantillon : prêt à publier, avec des scores estimés',
    };
    const judged = state.isEstimated ? sampled : task.judgingDepth === null ? whole : toDepth;
    yield chore('ready-to-publish', results, state.judging.items === 0 ? plain : judged);
  }
  if (counts.appeals > 0) {
    yield (awaitsFinal ? blocker : chore)('open-appeals', taskPage(state, 'appeals'), {
      en: `Open appeals: ${counts.appeals}`,
      fr: `Recours à traiter : ${counts.appeals}`,
    });
  }
  if (awaitsFinal) {
    const now = {
      en: 'No more appeals can come: publish the final results',
      fr: 'Plus aucun recours ne peut arriver : publiez les résultats définitifs',
    };
    const later = {
      en: 'No more appeals can come: publish the final results once the open ones are decided',
      fr: 'Plus aucun recours ne peut arriver : publiez les résultats définitifs une fois les derniers tranchés',
    };
    yield chore('publish-final', results, counts.appeals > 0 ? later : now);
  }
}
