import { catalog, error, excerpt, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const FIELD_PROBLEMS = catalog({
  'no-types': warning((count: number) => ({
    en: `The file gives no type, so its questions are taken as factual (${count}). To change that, convert it with "palmares convert" and edit the type column.`,
    fr: `Le fichier n’indique pas de type : ses questions sont donc factuelles (${count}). Pour y remédier, convertissez-le avec « palmares convert » et modifiez la colonne type.`,
  })),
  'question-file-too-large': error((mebibytes: number) => ({
    en: `A file in this format is read whole, and this one exceeds ${mebibytes} MiB. Split it.`,
    fr: `Un fichier de ce format est lu d’un bloc, et celui-ci dépasse ${mebibytes} Mio. Découpez-le.`,
  })),
  'broken-markup': error((detail: string) => ({
    en: `The markup is broken here (${excerpt(detail)}). Check that the file is whole, and write < and & in a text as &lt; and &amp;. Entities declared in a DTD are not expanded.`,
    fr: `Le balisage est incorrect ici (${excerpt(detail)}). Vérifiez que le fichier est entier, et écrivez &lt; et &amp; pour < et & dans un texte. Les entités déclarées dans une DTD ne sont pas développées.`,
  })),
  'unexpected-structure': error((format: string, part: string) => ({
    en: `This looks like a ${format} file, but ${quoteEn(part)} is missing, repeated or of another shape here. Restore it as the format has it.`,
    fr: `Ce fichier semble être au format ${format}, mais ${quoteFr(part)} est ici absent, répété ou d’une autre forme. Rétablissez-le comme le veut ce format.`,
  })),
  'topic-numbers-skip': warning((id: string, position: number) => ({
    en: `Query ${position} of the file has the number ${quoteEn(id)}. The numbers are kept as ids, but some collections, such as Cranfield, number their judgments by position: check which your other files use.`,
    fr: `La requête ${position} du fichier porte le numéro ${quoteFr(id)}. Les numéros servent d’identifiants, mais certaines collections, comme Cranfield, numérotent leurs jugements par position : vérifiez ce que font vos autres fichiers.`,
  })),
  'untranslated-questions': warning((language: string, ids: readonly string[]) => ({
    en: `Questions with no text in "${language}" are left out (${ids.length}): ${firstFew(ids)}. Translate them if they should count.`,
    fr: `Les questions sans texte en « ${language} » sont écartées (${ids.length}) : ${firstFew(ids)}. Traduisez-les si elles doivent compter.`,
  })),
  'language-not-in-file': error((language: string, found: readonly string[]) => ({
    en: `No question has a text in "${language}"; the file has: ${firstFew(found)}. Change the campaign’s language, or give --language.`,
    fr: `Aucune question n’a de texte en « ${language} » ; le fichier contient : ${firstFew(found)}. Changez la langue de la campagne, ou indiquez --language.`,
  })),
  'invalid-trec-line': error((layout: string) => ({
    en: `This line does not have the fields of the others. Write "${layout}", all on one line.`,
    fr: `Cette ligne n’a pas les champs des autres. Écrivez « ${layout} », sur une seule ligne.`,
  })),
  'ambiguous-trec-lines': error((one: string, other: string) => ({
    en: `These lines can be read as "${one}" or as "${other}". Write them as a table with named columns.`,
    fr: `Ces lignes peuvent se lire « ${one} » ou « ${other} ». Écrivez-les sous forme de tableau, avec des colonnes nommées.`,
  })),
  'mixed-run-tags': error((tag: string, first: string) => ({
    en: `The run tag is ${quoteEn(tag)} here, and ${quoteEn(first)} on the first line. Give each run its own file, and keep each answer on one line.`,
    fr: `Le nom du run est ici ${quoteFr(tag)}, et ${quoteFr(first)} à la première ligne. Donnez à chaque run son fichier, et gardez chaque réponse sur une ligne.`,
  })),
  'documents-without-answers': error(() => ({
    en: 'These lines rank or judge documents, as for a search engine, and hold no answer. Use a task of the kind "retrieval" for them, or give the file that has an answer at the end of each line.',
    fr: 'Ces lignes classent ou jugent des documents, comme pour un moteur de recherche, sans aucune réponse. Utilisez pour elles une tâche du genre « retrieval », ou donnez le fichier où chaque ligne se termine par une réponse.',
  })),
  'unknown-trec-judgment': error((code: string) => ({
    en: `${quoteEn(code)} matches no label. Write 1 (correct), -1 (incorrect), 2 (unsupported) or 3 (inexact).`,
    fr: `${quoteFr(code)} ne correspond à aucun jugement. Écrivez 1 (correct), -1 (incorrect), 2 (non justifié) ou 3 (inexact).`,
  })),
  'repeats-to-place': warning((count: number) => ({
    en: `Correct items that are not marked distinct stay pending (${count}, the first here). The file does not say which answers they repeat: adjudicate them, or convert the file and make each a verdict with that answer’s class.`,
    fr: `Les items corrects sans la marque « distinct » restent en attente (${count}, le premier ici). Le fichier ne dit pas quelles réponses ils répètent : arbitrez-les, ou convertissez le fichier et faites de chacun un verdict de la même classe que cette réponse.`,
  })),
  'repeated-prediction': error((id: string, firstLine: number) => ({
    en: `Question ${quoteEn(id)} already has a prediction, on line ${firstLine}. Keep one.`,
    fr: `La question ${quoteFr(id)} a déjà une prédiction, à la ligne ${firstLine}. N’en gardez qu’une.`,
  })),
  'unknown-question-text': error((text: string) => ({
    en: `No question reads ${quoteEn(text)}. Copy its text from the questions file, or give its id instead.`,
    fr: `Aucune question n’a pour texte ${quoteFr(text)}. Copiez son texte depuis le fichier des questions, ou donnez plutôt son identifiant.`,
  })),
  'ambiguous-question-text': error((text: string, ids: readonly string[]) => ({
    en: `Several questions read ${quoteEn(text)}: ${firstFew(ids)}. Add an "id" to say which one this is.`,
    fr: `Plusieurs questions ont pour texte ${quoteFr(text)} : ${firstFew(ids)}. Ajoutez un « id » pour préciser laquelle.`,
  })),
  'first-prediction-taken': warning((count: number) => ({
    en: `Where a prediction is a list and its question is not, only the first item counts (${count}, the first here). To rank several answers, write one row each, with a rank.`,
    fr: `Quand une prédiction est une liste et que sa question n’en est pas une, seul le premier élément compte (${count}, dont le premier cas ici). Pour classer plusieurs réponses, écrivez-en une par ligne, avec un rang.`,
  })),
  'synonyms-in-run': warning((count: number) => ({
    en: `Where a run gives several names for one answer, only the first counts (questions: ${count}, the first here). Give one name for each answer.`,
    fr: `Quand un run donne plusieurs noms pour une même réponse, seul le premier compte (questions : ${count}, dont le premier cas ici). Donnez un seul nom par réponse.`,
  })),
  'predictions-without-documents': error(() => ({
    en: 'SQuAD predictions cite no document, and this task asks for one with each answer. Write a table with the columns question, document and answer. With the SQuAD file, "palmares convert PREDICTIONS --questions FILE" writes it.',
    fr: 'Les prédictions SQuAD ne citent aucun document, or cette tâche en demande un par réponse. Écrivez un tableau avec les colonnes question, document et answer. Avec le fichier SQuAD, « palmares convert PRÉDICTIONS --questions FICHIER » l’écrit.',
  })),
  'no-patterns': error(() => ({
    en: 'The file holds no pattern. Write a question’s id, then a regular expression, on each line.',
    fr: 'Le fichier ne contient aucun motif. Écrivez sur chaque ligne l’identifiant d’une question, puis une expression régulière.',
  })),
  'unusable-pattern': warning((pattern: string, reason: string) => ({
    en: `The pattern ${quoteEn(pattern)} will match nothing (${excerpt(reason)}). Write it in RE2’s syntax, which has no look-around and no back-reference.`,
    fr: `Le motif ${quoteFr(pattern)} ne reconnaîtra rien (${excerpt(reason)}). Écrivez-le dans la syntaxe de RE2, sans assertion avant ou arrière ni référence arrière.`,
  })),
  'pattern-too-large': warning((pattern: string, limit: number) => ({
    en: `The pattern ${quoteEn(pattern)} will match nothing: its length times its repeat counts exceeds ${limit}. Split it over several lines, or use + and * for the counts.`,
    fr: `Le motif ${quoteFr(pattern)} ne reconnaîtra rien : sa longueur multipliée par ses répétitions dépasse ${limit}. Répartissez-le sur plusieurs lignes, ou remplacez les nombres de répétitions par + et *.`,
  })),
});
