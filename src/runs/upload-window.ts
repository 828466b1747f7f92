import { showTime } from '../campaigns/schedule/times.js';
import type { TaskRef } from '../campaigns/task.entity.js';
import { teamTimelineOf } from '../campaigns/timeline.js';
import { Refusal } from '../platform/refusal.js';

/** Refuses a time outside the team's dates. */
export function requireWithinDates({ campaign, task }: TaskRef, teamId: string, time: Date): void {
  const { phase, questionsAt, deadline } = teamTimelineOf(task, time, teamId);
  if (phase === 'open') return;
  if (phase === 'closed') {
    const closed = showTime(deadline, campaign);
    const came = showTime(time, campaign);
    throw new Refusal(403, 'task-closed', {
      en: `Uploads closed at ${closed}; this came at ${came}. An organizer can still accept a late run as unofficial.`,
      fr: `Les dépôts ont fermé le ${closed} ; cette demande date du ${came}. Un organisateur peut encore accepter un run tardif comme non officiel.`,
    });
  }
  const opening = showTime(questionsAt, campaign);
  throw new Refusal(403, 'task-not-open', {
    en: questionsAt ? `Uploads open at ${opening}.` : 'Uploads are not open yet.',
    fr: questionsAt ? `Les dépôts ouvrent le ${opening}.` : 'Les dépôts ne sont pas encore ouverts.',
  });
}

/** Refuses a time outside the team's dates, or in a suspension. */
export function requireOpen(ref: TaskRef, teamId: string, time: Date): void {
  const { phase, suspension } = teamTimelineOf(ref.task, time, teamId);
  // An upload that arrived before the suspension may be admitted just after it.
  if (!suspension || phase === 'closed' || time < new Date(suspension.since))
    return requireWithinDates(ref, teamId, time);
  const end = suspension.until && showTime(new Date(suspension.until), ref.campaign);
  throw new Refusal(403, 'task-suspended', {
    en: `The task is suspended until ${end ?? 'further notice'}. Reason: ${suspension.reason}`,
    fr: `La tâche est suspendue ${end ? `jusqu’au ${end}` : 'jusqu’à nouvel ordre'}. Motif : ${suspension.reason}`,
  });
}

/** A check's problems name questions, so no team may get one before their release. */
export function questionsUnreleased(): Refusal {
  return new Refusal(403, 'embargo', {
    en: 'A run cannot be checked before the questions are released.',
    fr: 'Un run ne peut pas être vérifié avant la diffusion des questions.',
  });
}
