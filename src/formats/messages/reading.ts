import { catalog, error, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const READING_PROBLEMS = catalog({
  'rows-above-header': warning((headerLine: number) => ({
    en: `This row is above the header (line ${headerLine}), so it was skipped as a title. If it is data, move it below.`,
    fr: `Cette ligne précède l’en-tête (ligne ${headerLine}) : elle est ignorée comme un titre. Si ce sont des données, déplacez-la en dessous.`,
  })),
  'ambiguous-column': error((column: string, names: readonly string[]) => ({
    en: `Several columns could be ${quoteEn(column)}: ${firstFew(names)}. Keep only the right one, and name it ${quoteEn(column)}.`,
    fr: `Plusieurs colonnes peuvent être ${quoteFr(column)} : ${firstFew(names)}. Ne gardez que la bonne, sous le nom ${quoteFr(column)}.`,
  })),
  'ambiguous-number': error((value: string) => ({
    en: `In ${quoteEn(value)}, the mark could separate thousands or decimals. Write thousands with no mark (1000), and a whole number with no decimals.`,
    fr: `Dans ${quoteFr(value)}, le signe peut séparer les milliers ou les décimales. Écrivez les milliers sans signe (1000), et un entier sans décimales.`,
  })),
  'quotes-removed': warning(() => ({
    en: 'Cells that hold a comma or a semicolon are between quotation marks, as Excel writes them, so the marks were removed. To keep them, write """like, this""".',
    fr: 'Les cellules qui contiennent une virgule ou un point-virgule sont entre guillemets, comme Excel les écrit : ces guillemets ont été retirés. Pour les garder, écrivez """comme, ceci""".',
  })),
  'rows-in-cell': warning((lastLine: number) => ({
    en: `A quoted cell runs from here to line ${lastLine}, and seems to hold whole rows. If its quotation marks are part of the text, double them and quote each cell.`,
    fr: `Une cellule entre guillemets va d’ici à la ligne ${lastLine}, et semble contenir des lignes entières. Si ses guillemets font partie du texte, doublez-les et mettez chaque cellule entre guillemets.`,
  })),
  'ranks-from-zero': warning(() => ({
    en: 'Every question’s ranks start at 0, so 1 was added to each. Count from 1 to avoid this warning.',
    fr: 'Les rangs de chaque question commencent à 0 : ils ont tous été augmentés de 1. Comptez à partir de 1 pour éviter cet avertissement.',
  })),
  'unsupported-workbook': error((format: 'xls' | 'xlsb' | 'ods') => ({
    en: `This is ${format === 'xls' ? 'an old Office file (.xls), or one with a password' : `a .${format} workbook`}, which is not read. Save it as .xlsx with no password, or as CSV.`,
    fr: `Ce fichier est ${format === 'xls' ? 'un ancien fichier Office (.xls), ou protégé par un mot de passe' : `un classeur .${format}`} : il n’est pas pris en charge. Enregistrez-le en .xlsx sans mot de passe, ou en CSV.`,
  })),
  'invalid-workbook': error(() => ({
    en: 'This file is neither a whole xlsx workbook nor an archive of one table. Open the table, and save it again as .xlsx or CSV.',
    fr: 'Ce fichier n’est ni un classeur xlsx complet ni l’archive d’une seule table. Ouvrez la table, puis enregistrez-la de nouveau en .xlsx ou en CSV.',
  })),
  'workbook-too-large': error((mebibytes: number, merges: number) => ({
    en: `The workbook is over ${mebibytes} MiB once inflated, or has more than ${merges} merged ranges, or vast ones. Save the sheet as CSV.`,
    fr: `Le classeur dépasse ${mebibytes} Mio une fois décompressé, ou a plus de ${merges} plages fusionnées, ou des plages immenses. Enregistrez la feuille en CSV.`,
  })),
  'ambiguous-sheet': error((sheets: readonly string[]) => ({
    en: `The table could be on any of these sheets: ${firstFew(sheets)}. Name one in the reading options (--sheet), or save it alone.`,
    fr: `La table peut se trouver sur chacune de ces feuilles : ${firstFew(sheets)}. Indiquez-en une dans les options de lecture (--sheet), ou enregistrez-la seule.`,
  })),
  'unknown-sheet': error((name: string, sheets: readonly string[]) => ({
    en: `The workbook has no sheet ${quoteEn(name)}. Choose one of: ${firstFew(sheets)}.`,
    fr: `Le classeur n’a pas de feuille ${quoteFr(name)}. Choisissez parmi : ${firstFew(sheets)}.`,
  })),
  'cell-error': error((address: string, shown: string) => ({
    en: `Cell ${address} shows the error ${quoteEn(shown)}. Correct its formula; if it is text that starts with = or -, type an apostrophe before it.`,
    fr: `La cellule ${address} affiche l’erreur ${quoteFr(shown)}. Corrigez sa formule ; si c’est un texte qui commence par = ou -, faites-le précéder d’une apostrophe.`,
  })),
  'formula-without-value': error((address: string) => ({
    en: `Cell ${address} has a formula that was never calculated. Open the workbook in a spreadsheet program and save it, or write the value itself.`,
    fr: `La cellule ${address} contient une formule qui n’a jamais été calculée. Ouvrez le classeur dans un tableur et enregistrez-le, ou écrivez la valeur elle-même.`,
  })),
  'regional-date': warning((address: string, taken: string) => ({
    en: `Excel holds cell ${address} as a date, which each computer shows in its own way. It was read as ${quoteEn(taken)}, and others in the column likewise. To keep your wording, format the column as Text and type it again.`,
    fr: `Excel traite la cellule ${address} comme une date, que chaque ordinateur affiche à sa façon. Elle a été lue ${quoteFr(taken)}, et de même pour les autres de la colonne. Pour garder votre écriture, mettez la colonne au format Texte et saisissez-la de nouveau.`,
  })),
  'rounded-number': warning((address: string, taken: string) => ({
    en: `Excel keeps only 15 digits of a number, so cell ${address} (${quoteEn(taken)}) may have lost its last ones. Format the column as Text and type it again.`,
    fr: `Excel ne garde que 15 chiffres d’un nombre : la cellule ${address} (${quoteFr(taken)}) a pu perdre les derniers. Mettez la colonne au format Texte et saisissez-la de nouveau.`,
  })),
  'hidden-rows': warning((count: number) => ({
    en: `Hidden or filtered rows were read like the others (${count}, the first here). Delete them if they should not count.`,
    fr: `Les lignes masquées ou filtrées ont été lues comme les autres (${count}, dont la première ici). Supprimez-les si elles ne doivent pas compter.`,
  })),
});
