import type { Localized } from '../../evaluation/language.js';
import type { Finding } from '../../formats/messages/catalog.js';
import type { Severity } from '../../formats/problem.js';

const finding =
  (severity: Severity) =>
  (code: string, en: string, fr: string): Finding => ({ code, severity, message: { en, fr } });
const error = finding('error');
const warning = finding('warning');

const names = (labels: readonly Localized[], language: keyof Localized): string =>
  labels.map((label) => label[language]).join(', ');

export const OFFLINE_PROBLEMS = {
  unreadable: error(
    'not-a-workbook',
    'This file is not a readable .xlsx workbook. Save it in that format, without a password.',
    'Ce fichier n’est pas un classeur .xlsx lisible. Enregistrez-le dans ce format, sans mot de passe.',
  ),
  tooLarge: (megabytes: number): Finding =>
    error(
      'workbook-too-large',
      `The workbook holds more than ${megabytes} MB. Delete its Documents sheet, and try again.`,
      `Le classeur contient plus de ${megabytes} Mo. Supprimez sa feuille Documents, puis réessayez.`,
    ),
  noReference: error(
    'no-reference',
    'The reference on the Instructions sheet is missing or altered. Use a workbook exported from this task.',
    'La référence de la feuille Instructions manque ou a été modifiée. Utilisez un classeur exporté de cette tâche.',
  ),
  otherTask: error(
    'other-task',
    'This workbook was not exported from this task. Its Instructions sheet names its own.',
    'Ce classeur n’a pas été exporté de cette tâche. Sa feuille Instructions nomme la sienne.',
  ),
  otherJudge: error(
    'other-judge',
    'This workbook is another judge’s. Its Instructions sheet names them.',
    'Ce classeur est celui d’un autre juge, que nomme sa feuille Instructions.',
  ),
  noItems: error(
    'no-item-sheet',
    'No sheet has the headers “Label” and “Item id”. Put the header row of the Items sheet back.',
    'Aucune feuille n’a les en-têtes « Jugement » et « Identifiant ». Rétablissez la ligne d’en-têtes de la feuille Éléments.',
  ),
  missingColumn: error(
    'missing-column',
    'This column is missing, or its header was changed. Put it back.',
    'Cette colonne manque, ou son en-tête a été modifié. Rétablissez-la.',
  ),
  missingId: error(
    'missing-id',
    'The row has no item id. Copy it from the exported workbook, or delete the row.',
    'La ligne n’a pas d’identifiant. Recopiez-le du classeur exporté, ou supprimez la ligne.',
  ),
  unknownId: error(
    'unknown-id',
    'This id is none of the workbook’s items. Copy it from the exported workbook.',
    'Cet identifiant n’est celui d’aucun élément du classeur. Recopiez-le du classeur exporté.',
  ),
  repeated: (sheet: string, row: number): Finding =>
    error(
      'repeated-row',
      `The same item is on row ${row} of “${sheet}”. Keep only one of the two.`,
      `Le même élément figure à la ligne ${row} de « ${sheet} ». Ne gardez que l’une des deux.`,
    ),
  altered: error(
    'altered-row',
    'This text is not that of the row’s item id: a cell was changed, or only some columns were sorted.',
    'Ce texte n’est pas celui de l’identifiant de la ligne : une cellule a été modifiée, ou seules certaines colonnes ont été triées.',
  ),
  unknownLabel: (text: string, allowed: readonly Localized[]): Finding =>
    error(
      'unknown-label',
      `“${text}” is not a label. Choose among: ${names(allowed, 'en')}.`,
      `« ${text} » n’est pas un jugement. Choisissez parmi : ${names(allowed, 'fr')}.`,
    ),
  notForUnit: (text: string, allowed: readonly Localized[]): Finding =>
    error(
      'label-not-for-unit',
      `This row cannot be “${text}”. Choose among: ${names(allowed, 'en')}.`,
      `Cette ligne ne peut pas être « ${text} ». Choisissez parmi : ${names(allowed, 'fr')}.`,
    ),
  tooLong: (limit: number): Finding =>
    error('too-long', `Shorten this to ${limit} characters.`, `Ramenez ce texte à ${limit} caractères.`),
  needsLabel: warning(
    'no-label',
    'The row is partly filled in but has no label, so it is left out.',
    'La ligne est en partie remplie, mais n’a pas de jugement : elle est laissée de côté.',
  ),
  incomplete: warning(
    'incomplete-item',
    'Another row of the same item has no label, so the item is left out.',
    'Une autre ligne du même élément n’a pas de jugement : l’élément est laissé de côté.',
  ),
  gone: warning(
    'item-gone',
    'This item has since gone to other judges, or left the pool: the label does not count.',
    'Cet élément est passé depuis à d’autres juges, ou n’est plus à juger : le jugement ne compte pas.',
  ),
  lapsed: warning(
    'label-lapsed',
    'This label no longer counts: it was taken back or set aside, or its question was reopened. To give it again, use the site or a new workbook.',
    'Ce jugement ne compte plus : il a été retiré ou écarté, ou sa question a été rouverte. Pour le redonner, passez par le site ou par un nouveau classeur.',
  ),
  outdated: (label: Localized): Finding =>
    warning(
      'label-outdated',
      `The judge has since changed this elsewhere. The newer label, “${label.en}”, is the one that counts.`,
      `Le juge l’a modifié ailleurs depuis. C’est le jugement le plus récent, « ${label.fr} », qui compte.`,
    ),
  replaces: warning(
    'replaces-label',
    'This replaces another label, which the judge gave since the export.',
    'Ce jugement en remplace un autre, que le juge a donné depuis l’export.',
  ),
};
