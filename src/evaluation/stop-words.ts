import type { Language } from './language.js';

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Grammar and question words, in lower case. Accents count, so that "né" and "maïs" are not "ne" and "mais". */
export const STOP_WORDS: Record<Language, ReadonlySet<string>> = {
  fr: setOf(`
    c d j l m n s t qu jusqu lorsqu puisqu quoiqu
    le la les un une des du de au aux ce cet cette ces ceci cela ça celui celle ceux celles
    je tu il elle on nous vous ils elles me te se moi toi soi lui eux y en
    mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs
    à a dans par pour sur avec sans sous chez entre vers et ou mais donc ni car si comme ne pas
    qui que quoi dont où quand comment pourquoi combien
    quel quelle quels quelles lequel laquelle lesquels lesquelles auquel duquel
    être etre suis es est sommes êtes sont était etait étaient etaient été ete fut furent sera seront serait soit
    avoir ai as avons avez ont avait avaient eu eut aura auront aurait`),
  en: setOf(`
    s t d ll m re ve a an the this that these those there
    i you he she it we they me him her them my your his its our their
    of in on at to for from by with about into as and or but if than then so not nor
    what which who whom whose when where why how many much
    be am is are was were been being have has had having do does did would could should shall`),
};
