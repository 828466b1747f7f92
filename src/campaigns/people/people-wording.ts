import type { Role } from '../../accounts/access.js';
import type { Language, Localized } from '../../evaluation/language.js';
import { printable } from '../../formats/messages/catalog.js';
import type { Mail } from '../../platform/mailer.service.js';
import type { Campaign } from '../campaign.entity.js';

const ROLE_NAMES: Record<Role, Localized> = {
  organizer: { en: 'organizer', fr: 'organisateur' },
  participant: { en: 'participant', fr: 'participant' },
  judge: { en: 'judge', fr: 'juge' },
  adjudicator: { en: 'adjudicator', fr: 'arbitre' },
};

export interface Position {
  roles: readonly Role[];
  team: string | null;
  specialist?: boolean;
}

export function describePosition({ roles, team, specialist }: Position): Localized {
  const inLanguage = (language: Language, teamText: string, specialistText: string): string =>
    [...roles.map((role) => ROLE_NAMES[role][language]), team && teamText, specialist && specialistText]
      .filter(Boolean)
      .join(', ');
  return {
    en: inLanguage('en', `team "${team}"`, 'specialist'),
    fr: inLanguage('fr', `équipe « ${team} »`, 'spécialiste'),
  };
}

export const nameAndLogin = ({ name, login }: { name: string; login: string }): string =>
  name === login ? name : `${name} (${login})`;

function mailOf({ language }: Campaign, to: string, subject: Localized, text: Localized): Mail {
  return { to, subject: printable(subject[language]), text: text[language] };
}

export function invitationMail(campaign: Campaign, to: string, sender: string, as: Position, link: string): Mail {
  const { title } = campaign;
  const position = describePosition(as);
  const from = printable(sender);
  return mailOf(
    campaign,
    to,
    { en: `Invitation: ${title}`, fr: `Invitation : ${title}` },
    {
      en: `${from} invites you to the campaign "${title}" (${printable(position.en)}).\n\nTo join, open this link within 14 days. It works once.\n\n${link}\n`,
      fr: `${from} vous invite à la campagne « ${title} » (${printable(position.fr)}).\n\nPour la rejoindre, ouvrez ce lien dans les 14 jours. Il ne sert qu’une fois.\n\n${link}\n`,
    },
  );
}

export function decisionMail(campaign: Campaign, to: string, approved: boolean, reason: string, site: string): Mail {
  const { title } = campaign;
  const end = `${reason && `${reason}\n\n`}${site}/\n`;
  return mailOf(
    campaign,
    to,
    { en: `Your registration: ${title}`, fr: `Votre inscription : ${title}` },
    {
      en: `Your request to enter "${title}" was ${approved ? 'approved' : 'declined'}.\n\n${end}`,
      fr: `Votre demande d’inscription à « ${title} » a été ${approved ? 'acceptée' : 'refusée'}.\n\n${end}`,
    },
  );
}
