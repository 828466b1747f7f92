import { catalog, error, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const TABLE_PROBLEMS = catalog({
  'invalid-quotes': error(() => ({
    en: 'A quotation mark is misplaced or never closed in this row. Put the whole cell between quotation marks and double those inside it, or use TSV.',
    fr: 'Un guillemet est mal placé ou n’est pas refermé dans cette ligne. Mettez toute la cellule entre guillemets et doublez ceux qu’elle contient, ou utilisez le format TSV.',
  })),
  'too-many-cells': error((cells: number, columns: number) => ({
    en: `This row has ${cells} cells, but the header has ${columns}. Remove the extra separator, or put the cell that holds it between quotation marks.`,
    fr: `Cette ligne a ${cells} cellules, mais l’en-tête en a ${columns}. Supprimez le séparateur en trop, ou mettez entre guillemets la cellule qui le contient.`,
  })),
  'too-many-rows': error((limit: number) => ({
    en: `The table has more than ${limit} rows. Check that this is the right file.`,
    fr: `La table a plus de ${limit} lignes. Vérifiez qu’il s’agit du bon fichier.`,
  })),
  'missing-column': error((column: string, found: readonly string[]) => ({
    en: `The column ${quoteEn(column)} is missing (found: ${firstFew(found)}). A line at the top must name the columns, separated by tabs, commas or semicolons; in JSON, the keys do.`,
    fr: `La colonne ${quoteFr(column)} manque (colonnes trouvées : ${firstFew(found)}). Une ligne en haut du fichier doit nommer les colonnes, séparées par des tabulations, des virgules ou des points-virgules ; en JSON, ce sont les clés.`,
  })),
  'duplicate-column': error((column: string) => ({
    en: `The column ${quoteEn(column)} appears twice. Remove or rename one.`,
    fr: `La colonne ${quoteFr(column)} figure deux fois. Supprimez ou renommez l’une des deux.`,
  })),
  'unknown-column': warning((column: string, known: readonly string[]) => ({
    en: `The column ${quoteEn(column)} is ignored. If it is misspelt, the columns are: ${known.join(', ')}.`,
    fr: `La colonne ${quoteFr(column)} est ignorée. S’il s’agit d’une faute de frappe, les colonnes sont : ${known.join(', ')}.`,
  })),
  'unnamed-column': warning((position: number) => ({
    en: `Column ${position} has no name and is ignored. Name it in the header if it matters.`,
    fr: `La colonne ${position} n’a pas de nom et est ignorée. Nommez-la dans l’en-tête si elle est utile.`,
  })),
  'missing-value': error((column: string) => ({
    en: `${quoteEn(column)} is missing or empty. Give it a value.`,
    fr: `${quoteFr(column)} est absent ou vide. Donnez-lui une valeur.`,
  })),
  'not-text': error((column: string) => ({
    en: `${quoteEn(column)} must be one piece of text. Write it as a JSON string.`,
    fr: `${quoteFr(column)} doit être un simple texte. Écrivez-le sous forme de chaîne JSON.`,
  })),
  'invalid-choice': error((value: string, choices: readonly string[]) => ({
    en: `${quoteEn(value)} is not allowed here. Use one of: ${choices.join(', ')}.`,
    fr: `${quoteFr(value)} n’est pas permis ici. Valeurs possibles : ${choices.join(', ')}.`,
  })),
  'invalid-id': error((id: string, limit: number) => ({
    en: `${quoteEn(id)} cannot serve as an id. Use at most ${limit} characters, with no tab or line break.`,
    fr: `${quoteFr(id)} ne peut pas servir d’identifiant. Utilisez au plus ${limit} caractères, sans tabulation ni saut de ligne.`,
  })),
  'duplicate-id': error((id: string, firstLine: number) => ({
    en: `The id ${quoteEn(id)} is already used on line ${firstLine}. Rename or remove one of the two.`,
    fr: `L’identifiant ${quoteFr(id)} est déjà utilisé à la ligne ${firstLine}. Renommez ou supprimez l’un des deux.`,
  })),
});
