import { catalog, firstFew, quoteEn, quoteFr, warning } from './catalog.js';

export const PACKAGE_PROBLEMS = catalog({
  'changed-file': warning((path: string) => ({
    en: `${quoteEn(path)} has changed since the package was made. Scores may not be comparable with the campaign’s.`,
    fr: `${quoteFr(path)} a changé depuis la création du paquet. Les scores ne sont peut-être pas comparables à ceux de la campagne.`,
  })),
  'absent-runs': warning((names: readonly string[]) => ({
    en: `The package lacks runs of the campaign: ${firstFew(names)}. Ranks, tests and scores from votes on pairs are among the others alone; the campaign’s own are in this file.`,
    fr: `Des runs de la campagne manquent au paquet : ${firstFew(names)}. Rangs, tests et scores tirés de votes par paires ne portent que sur les autres ; ceux de la campagne sont dans ce fichier.`,
  })),
  'unreadable-results': warning(() => ({
    en: 'The package’s results cannot be read. Places are given among the runs that it holds.',
    fr: 'Les résultats du paquet sont illisibles. Les places sont données parmi les runs qu’il contient.',
  })),
  'unlabelled-rows': warning((count: number) => ({
    en: `Rows with no label stay unjudged (${count}, the first here).`,
    fr: `Les lignes sans jugement restent sans verdict (${count}, dont la première ici).`,
  })),
  'already-settled': warning((count: number) => ({
    en: `Labels on items that the campaign has settled are ignored (${count}). Its verdicts stand for every system.`,
    fr: `Les jugements d’items déjà tranchés par la campagne sont ignorés (${count}). Ses verdicts valent pour tous les systèmes.`,
  })),
});
