import type { Campaign } from '../campaigns/campaign.entity.js';
import { showTime } from '../campaigns/schedule/times.js';
import type { Localized } from '../evaluation/language.js';
import type { Terms } from './task-results.js';

export function describeTerms(
  { number, audience, anonymous, appealsUntil }: Terms,
  campaign: Pick<Campaign, 'timezone'>,
): Localized {
  const end = appealsUntil && showTime(appealsUntil, campaign);
  const isPublic = audience === 'public';
  const en = [
    end ? `preliminary, appeals until ${end}` : 'final',
    isPublic ? 'public' : 'for participants',
    anonymous ? 'teams anonymous' : 'teams named',
  ];
  const fr = [
    end ? `préliminaire, recours jusqu’au ${end}` : 'définitive',
    isPublic ? 'publique' : 'pour les participants',
    anonymous ? 'équipes anonymes' : 'équipes nommées',
  ];
  return { en: `Publication ${number}: ${en.join('; ')}.`, fr: `Publication ${number} : ${fr.join(' ; ')}.` };
}

export function newsOfResults(appealsUntil: Date | null, campaign: Pick<Campaign, 'timezone'>): Localized {
  if (!appealsUntil) return { en: 'The final results are out', fr: 'Les résultats définitifs sont publiés' };
  const end = showTime(appealsUntil, campaign);
  return {
    en: `Preliminary results are out, and appeals are open until ${end}`,
    fr: `Les résultats préliminaires sont publiés, et les recours sont ouverts jusqu’au ${end}`,
  };
}
