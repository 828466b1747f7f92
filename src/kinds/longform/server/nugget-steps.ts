import type { EntityManager } from 'typeorm';
import { chore, type KindSteps, taskPage } from '../../../overview/steps.js';
import { hasLongAnswers } from './nugget-access.service.js';
import { nuggetCounts } from './nugget-sheets.js';

/** What the organizer's home page asks for: nuggets on every question, and a vital one among them. */
export async function addNuggetSteps(manager: EntityManager, { scope, preparation }: KindSteps): Promise<void> {
  if (!hasLongAnswers(scope.task)) return;
  const counts = await nuggetCounts(manager, scope.task);
  const bare = counts.filter(({ nuggets }) => nuggets === 0);
  const minor = counts.filter(({ nuggets, vital }) => nuggets > 0 && vital === 0);
  const pageOf = (id: string): string => taskPage(scope, `nuggets?view=${encodeURIComponent(id)}`);
  if (bare[0]) {
    preparation.push(
      chore('no-nuggets', pageOf(bare[0].id), {
        en: `Questions without nuggets: ${bare.length}, starting with ${bare[0].id}. The nugget measures leave them out`,
        fr: `Questions sans pépites : ${bare.length}, à commencer par ${bare[0].id}. Les mesures des pépites les ignorent`,
      }),
    );
  }
  if (minor[0]) {
    preparation.push(
      chore('no-vital-nugget', pageOf(minor[0].id), {
        en: `Questions without a vital nugget: ${minor.length}, starting with ${minor[0].id}. Every run scores 0 on them in the vital measures`,
        fr: `Questions sans pépite essentielle : ${minor.length}, à commencer par ${minor[0].id}. Tous les runs y obtiennent 0 dans les mesures des pépites essentielles`,
      }),
    );
  }
}
