import type { EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import type { Task } from '../campaigns/task.entity.js';
import { iso } from '../platform/http/schemas.js';
import { allTerms, publicationsOf, type Readership } from './publications.store.js';
import type { PublicationDto } from './results.dto.js';

/** The publications that a reader of these tasks may open, newest first. */
export async function publicationHistory(
  manager: EntityManager,
  campaign: Campaign,
  tasks: { task: Task; organizes: boolean }[],
  readership: Readership,
): Promise<PublicationDto[]> {
  const publications = await publicationsOf(manager, campaign.id);
  const terms = (await allTerms(manager, campaign.id)).flatMap((one) => {
    const seen = tasks.find(({ task }) => task.id === one.taskId);
    return seen && (readership === 'members' || one.audience === 'public') ? [{ ...one, ...seen }] : [];
  });
  return publications.flatMap(({ number, publishedAt, note, anonymousNote }) => {
    const fresh = terms.filter((one) => one.number === number);
    const [first] = fresh;
    if (!first) return [];
    // The note stands above the tasks that were carried over too.
    const shown = tasks.map(({ task }) => terms.find((one) => one.task === task && one.number <= number));
    const hidesNames = shown.some((one) => one?.anonymous && !one.organizes);
    return {
      number,
      publishedAt: iso(publishedAt),
      note: hidesNames ? anonymousNote : note,
      stage: first.stage,
      audience: fresh.some(({ audience }) => audience === 'public') ? 'public' : 'participants',
      anonymous: first.anonymous,
      tasks: fresh.map(({ task }) => task.slug),
    };
  });
}
