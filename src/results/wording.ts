import type { Localized } from '../evaluation/language.js';
import { iso } from '../platform/http/schemas.js';
import type { Terms } from './task-results.js';

export function describeTerms({ number, audience, anonymous, appealsUntil }: Terms): Localized {
  const end = iso(appealsUntil);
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
