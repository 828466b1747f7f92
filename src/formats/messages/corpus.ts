import { catalog, error, excerpt, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

/** Where a document is: its file, its rank in that file from 1, and its line. */
export interface DocumentPlace {
  file: string;
  rank: number;
  line: number;
}

export const CORPUS_PROBLEMS = catalog({
  'empty-corpus': error(() => ({
    en: 'The corpus holds no document. Check that this is the right file or folder.',
    fr: 'Le corpus ne contient aucun document. Vérifiez qu’il s’agit du bon fichier ou du bon dossier.',
  })),
  'unknown-corpus-format': error(() => ({
    en: 'No documents were recognised in this file. Use JSON Lines with "id" and "text", a table whose header has id and text, <DOC> elements with a <DOCNO>, or a folder of text files.',
    fr: 'Aucun document n’a été reconnu dans ce fichier. Utilisez du JSON Lines avec « id » et « text », un tableau dont l’en-tête contient id et text, des éléments <DOC> avec un <DOCNO>, ou un dossier de fichiers texte.',
  })),
  'reserved-id': error(() => ({
    en: 'No document can have the id NIL, which runs use to say that there is no answer. Rename it.',
    fr: 'Aucun document ne peut avoir l’identifiant NIL, par lequel un run indique qu’il n’y a pas de réponse. Renommez-le.',
  })),
  'duplicate-document': error((id: string, rank: number, first: DocumentPlace) => ({
    en: `The id ${quoteEn(id)}, of document ${rank} in this file, is already that of document ${first.rank} in ${excerpt(first.file, 300)}, line ${first.line}. Rename or remove one of the two.`,
    fr: `L’identifiant ${quoteFr(id)}, du document ${rank} de ce fichier, est déjà celui du document ${first.rank} de ${excerpt(first.file, 300)}, ligne ${first.line}. Renommez ou supprimez l’un des deux.`,
  })),
  'document-without-id': error(() => ({
    en: 'This document has no id. Give it a <DOCNO> element or an id attribute.',
    fr: 'Ce document n’a pas d’identifiant. Donnez-lui un élément <DOCNO> ou un attribut id.',
  })),
  'document-not-opened': error((element: string) => ({
    en: `A document here has no opening tag of its own. Start each one with <${element}>, and give it one id.`,
    fr: `Un document n’a pas ici sa propre balise ouvrante. Commencez chacun par <${element}>, avec un seul identifiant.`,
  })),
  'document-cut-short': error(() => ({
    en: 'The file ends inside the document or comment that starts here, so it may be cut short. Get the whole file, or close what is open.',
    fr: 'Le fichier s’arrête dans le document ou le commentaire qui commence ici : il est peut-être tronqué. Récupérez le fichier entier, ou fermez ce qui est ouvert.',
  })),
  'document-too-long': error((limit: number) => ({
    en: `This document is longer than ${limit.toLocaleString('en')} characters. Check that it is closed, or split it.`,
    fr: `Ce document dépasse ${limit.toLocaleString('fr')} caractères. Vérifiez qu’il est bien fermé, ou découpez-le.`,
  })),
  'too-many-documents': error((limit: number) => ({
    en: `The corpus has more than ${limit.toLocaleString('en')} documents. Keep only those that the task needs.`,
    fr: `Le corpus compte plus de ${limit.toLocaleString('fr')} documents. Ne gardez que ceux dont la tâche a besoin.`,
  })),
  'entity-kept': warning((entity: string) => ({
    en: `The entity ${quoteEn(entity)} is unknown, external, long or made of others, and is kept as written, here and further on. Replace it with its text if that matters.`,
    fr: `L’entité ${quoteFr(entity)} est inconnue, externe, longue ou composée d’autres entités : elle reste telle quelle, ici et plus loin. Au besoin, remplacez-la par son texte.`,
  })),
  'not-a-text-file': warning(() => ({
    en: 'This file is not text (a PDF, an image or a word processor’s file, perhaps), and is left aside. If it is a document, save it as plain text.',
    fr: 'Ce fichier n’est pas du texte (peut-être un PDF, une image ou un fichier de traitement de texte) : il est laissé de côté. Si c’est un document, enregistrez-le en texte brut.',
  })),
  'file-left-aside': warning(() => ({
    en: 'This file seems to accompany the corpus, and is left aside. If it holds documents, give each an id and a text, as in the other files.',
    fr: 'Ce fichier semble accompagner le corpus : il est laissé de côté. S’il contient des documents, donnez à chacun un identifiant et un texte, comme dans les autres fichiers.',
  })),
  'file-as-document': warning((count: number, files: readonly string[]) => ({
    en: `Files that were each read as one whole document: ${count} (${firstFew(files, 5)}). Remove those that are not documents; one that holds several needs an id for each.`,
    fr: `Fichiers lus chacun comme un seul document : ${count} (${firstFew(files, 5)}). Retirez ceux qui ne sont pas des documents ; un fichier qui en contient plusieurs doit donner un identifiant à chacun.`,
  })),
});
