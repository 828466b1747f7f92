import type { Localized } from '../evaluation/language.js';
import type { Problem } from '../formats/problem.js';
import { ConfirmationNeeded } from '../platform/consent.js';
import { Refusal } from '../platform/refusal.js';
import type { ImportRequest } from './imports.dto.js';
import type { Difference } from './merge/three-way.js';
import { describeConflict } from './merge/wording.js';

const MAX_LISTED = 100;

export function brokenFolder(problems: Problem[]): Refusal {
  const text = {
    en: 'The campaign folder has errors; nothing was changed.',
    fr: 'Le dossier de campagne contient des erreurs ; rien n’a été modifié.',
  };
  return new Refusal(422, 'invalid-campaign', text, problems);
}

export function folderOfAnother(given: string, wanted: string): Refusal {
  return new Refusal(409, 'folder-of-another-campaign', {
    en: `This folder is for the campaign "${given}", not "${wanted}"; nothing was changed. To apply it here, write "id: ${wanted}" in its campaign.yaml.`,
    fr: `Ce dossier est celui de la campagne « ${given} », et non « ${wanted} » ; rien n’a été modifié. Pour l’appliquer ici, écrivez « id: ${wanted} » dans son campaign.yaml.`,
  });
}

export function packageCannotUpdate(slug: string): Refusal {
  return new Refusal(409, 'package-cannot-update', {
    en: `This is a package, and the campaign "${slug}" was not made from it; nothing was changed. A package renames judges and teams, so its labels and runs would count twice. Update the campaign from its folder, or make a new campaign from the package under another id.`,
    fr: `Ceci est un paquet, dont la campagne « ${slug} » n’est pas issue ; rien n’a été modifié. Un paquet renomme les juges et les équipes : ses jugements et ses runs compteraient deux fois. Mettez la campagne à jour depuis son dossier, ou créez une campagne à partir du paquet sous un autre identifiant.`,
  });
}

/** For a caller who chooses one by one: a confirmation would not settle these. */
class UnsettledConflicts extends ConfirmationNeeded {
  override readonly code = 'unsettled-conflicts';
  override readonly text = {
    en: 'Nothing was changed: these conflicts have no choice yet, or their values have changed since it was made.',
    fr: 'Rien n’a été modifié : ces conflits attendent un choix, ou leurs valeurs ont changé depuis ce choix.',
  };
}

/** `consequences` are those of giving every conflict to the folder. */
export function conflictsToSettle(
  conflicts: readonly Difference[],
  consequences: readonly Localized[],
  { choices }: ImportRequest,
): Refusal {
  const listed = conflicts.slice(0, MAX_LISTED).map(describeConflict);
  const more = conflicts.length - listed.length;
  if (more > 0) listed.push({ en: `Further conflicts: ${more}`, fr: `Autres conflits : ${more}` });
  const lines = [...listed, ...consequences];
  return choices ? new UnsettledConflicts(lines) : new ConfirmationNeeded(lines);
}
