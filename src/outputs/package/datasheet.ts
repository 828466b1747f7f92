import { countEach } from '../../evaluation/collections.js';
import { describeExternal } from '../../evaluation/external.js';
import type { Scale } from '../../evaluation/judging.js';
import { both, type Language, type Localized } from '../../evaluation/language.js';
import { describeModelUse } from '../../evaluation/model-labels.js';
import type { Question } from '../../evaluation/model.js';
import { describeSample, type SampleSummary } from '../../evaluation/sampling/summary.js';
import { describeAgreement } from '../../evaluation/statistics/agreement-wording.js';
import type { CampaignFile, TaskFile } from '../../formats/campaign-file.js';
import { markdownText } from '../tables/paper-tables.js';
import type { Series } from '../workbook/series.js';
import { TYPE_NAMES, UNIT_NAMES } from '../workbook/wording.js';
import type { PackageResults } from './results-file.js';

export const DATASHEET_FILE = 'DATASHEET.md';

/** Counts of what was judged, and by whom. */
export interface JudgingFacts {
  items: number;
  settled: number;
  judges: number;
  /** By model, how many of its labels the package holds. */
  models?: ReadonlyMap<string, number>;
}

export interface TaskFacts extends JudgingFacts {
  file: TaskFile;
  /** Null where nobody judges. */
  scales: readonly Scale[] | null;
  questions: readonly Question[];
  corpus: { documents: number; included: boolean } | null;
  /** How many documents of an external corpus the package holds. */
  cited: number;
  modelUse?: readonly Localized[];
  sample?: SampleSummary;
}

const CONTENTS = both(
  `## Contents

- \`campaign.yaml\`: the rules and the dates. It names the other files, and makes this folder a campaign that Palmares imports.
- \`tasks/*/questions.jsonl\`, \`runs/*.jsonl\`, \`judgments.jsonl\`: one JSON object a line, in UTF-8. Judges have pseudonyms, and their comments are left out.
- \`tasks/*/verdicts.jsonl\`: the verdict that follows from the judgments or from the key, for each item that has one. Where judges grade documents, \`qrels.txt\` has them for trec_eval.
- \`tasks/*/corpus.jsonl\`: the documents or, if they are withheld, their ids and the SHA-256 of each (its title, a line feed and its text, or its text alone).
- \`tasks/*/guidelines.md\`, \`licence.md\`, \`provided.run\`, \`images.zip\`: where the task had them.
- \`results.json\`: the scores of all the runs, including those that are not shared.
- \`SHA256SUMS\`: check with \`sha256sum -c SHA256SUMS\`.

## Scoring a new system

    palmares score my-run.tsv --package THIS_FOLDER --task TASK --unjudged to-judge.tsv

Where judges label answers, they saw only what the campaign's runs gave. A new system therefore gets a range, and its lower bound understates it. Label \`to-judge.tsv\` by the guidelines, and pass it back with \`--judgments\` to close the range. The questions and their answers are in this package: a system that was trained on it cannot be compared with the campaign's.

Runs and judgments quote the passages that systems gave. The corpus's terms apply to these extracts.`,
  `## Contenu

- \`campaign.yaml\` : les règles et les dates. Il nomme les autres fichiers, et fait de ce dossier une campagne que Palmares importe.
- \`tasks/*/questions.jsonl\`, \`runs/*.jsonl\`, \`judgments.jsonl\` : un objet JSON par ligne, en UTF-8. Les juges ont des pseudonymes, et leurs commentaires sont omis.
- \`tasks/*/verdicts.jsonl\` : pour chaque item qui en a un, le verdict qui découle des jugements ou du corrigé. Là où les juges notent des documents, \`qrels.txt\` les donne pour trec_eval.
- \`tasks/*/corpus.jsonl\` : les documents ou, s’ils ne sont pas fournis, leurs identifiants et le SHA-256 de chacun (son titre, un saut de ligne et son texte, ou son texte seul).
- \`tasks/*/guidelines.md\`, \`licence.md\`, \`provided.run\`, \`images.zip\` : si la tâche en avait.
- \`results.json\` : les scores de tous les runs, y compris ceux qui ne sont pas partagés.
- \`SHA256SUMS\` : à vérifier avec \`sha256sum -c SHA256SUMS\`.

## Évaluer un nouveau système

    palmares score mon-run.tsv --package CE_DOSSIER --task TÂCHE --unjudged a-juger.tsv

Là où des juges étiquettent les réponses, ils n’ont vu que ce qu’ont donné les runs de la campagne. Un nouveau système obtient donc une fourchette, dont la borne basse le sous-estime. Étiquetez \`a-juger.tsv\` selon les consignes, puis redonnez-le avec \`--judgments\` pour refermer la fourchette. Les questions et leurs réponses sont dans ce paquet : un système entraîné dessus ne peut pas être comparé à ceux de la campagne.

Les runs et les jugements citent les passages donnés par les systèmes. Les conditions du corpus s’appliquent à ces extraits.`,
);

const KEY_FIRST = both(
  'The key accepted the answers that match it, and people judged the others. `verdicts.jsonl` gives each verdict’s source.',
  'Le corrigé a accepté les réponses qui y figurent, et des personnes ont jugé les autres. `verdicts.jsonl` donne la source de chaque verdict.',
);

function externalFacts({ rules }: TaskFile, language: Language): Localized[] {
  const names = markdownText(describeExternal(rules, language) ?? '');
  if (names === '') return [];
  return [
    both(
      `External measures: ${names}. The organizers computed them outside Palmares, so this package cannot give them to a new system. \`values.jsonl\` has those of the included runs.`,
      `Mesures externes : ${names}. Les organisateurs les ont calculées hors de Palmares : ce paquet ne peut donc pas les donner à un nouveau système. \`values.jsonl\` contient celles des runs inclus.`,
    ),
  ];
}

function modelFacts(models: JudgingFacts['models']): Localized[] {
  const list = [...(models ?? [])].map(([name, count]) => `${markdownText(name)} (${count})`).sort();
  if (list.length === 0) return [];
  return [
    both(
      `In \`judgments.jsonl\`, the rows whose role is \`model\` are labels of these models, without their reasons: ${list.join(', ')}.`,
      `Dans \`judgments.jsonl\`, les lignes dont le rôle est \`model\` sont les jugements de ces modèles, sans leurs motifs : ${list.join(', ')}.`,
    ),
  ];
}

function sampleFacts(sample: SampleSummary): Localized[] {
  const { en, fr } = describeSample(sample);
  return [
    both(markdownText(en), markdownText(fr)),
    both(
      '`results.json` lists the sample, and gives each estimate under `sampled`. A new system gets one once its items on the sample are judged.',
      '`results.json` donne l’échantillon, et chaque estimation sous `sampled`. Un nouveau système en obtient une dès que ses items de l’échantillon sont jugés.',
    ),
  ];
}

function corpusFact({ file, corpus, cited }: Pick<TaskFacts, 'file' | 'corpus' | 'cited'>): Localized {
  if (file.externalCorpus) {
    const name = file.externalCorpus.replace(/\s+/g, ' ').replace(/[\\`*[\]<>]/g, '\\$&');
    return both(
      `External corpus: ${name}. Cited documents that are included: ${cited}.`,
      `Corpus externe : ${name}. Documents cités inclus : ${cited}.`,
    );
  }
  if (!corpus) return both('No corpus.', 'Pas de corpus.');
  return both(
    `Documents: ${corpus.documents}, ${corpus.included ? 'included' : 'withheld: ask the organizers for them'}.`,
    `Documents : ${corpus.documents}, ${corpus.included ? 'inclus' : 'non fournis : demandez-les aux organisateurs'}.`,
  );
}

function factsOf(
  { file, scales, questions, judges, items, settled, corpus, cited, modelUse, models, sample }: TaskFacts,
  results: PackageResults,
  language: Language,
): Localized[] {
  const own = <Row extends { task: string }>(rows: Row[]): Row[] => rows.filter(({ task }) => task === file.id);
  const figure = (value: number | null): string =>
    value?.toLocaleString(language, { minimumFractionDigits: 3, maximumFractionDigits: 3 }) ?? 'n/a';
  const seriesName = ({ measure, unit }: Series): string => `${measure.toUpperCase()} (${UNIT_NAMES[unit][language]})`;
  const counted = questions.filter(({ withdrawn }) => withdrawn === null);
  const types = [...countEach(counted.map(({ type }) => TYPE_NAMES[type][language]))].map((pair) => pair.join(' '));
  const mix = types.length > 1 ? ` (${types.join(', ')})` : '';
  const withdrawn = questions.length - counted.length;
  const runs = own(results.runs);
  const teams = new Set(runs.map(({ team }) => team)).size;
  const included = runs.filter((run) => run.included).length;
  const credited = (scales?.[0]?.categories ?? []).filter((category) => category.credited);
  const credit = credited.map(({ title }) => title[language]).join(' + ');
  const needed = file.rules.judging.judges;
  const ofRuns = both(
    `Runs: ${runs.length}. Teams: ${teams}. Runs included: ${included}.`,
    `Runs : ${runs.length}. Équipes : ${teams}. Runs inclus : ${included}.`,
  );
  const ofJudging = scales
    ? both(
        `Items judged: ${items}, of which ${settled} are settled. Judges and adjudicators: ${judges}. Judgments needed for each item: ${needed}.`,
        `Items jugés : ${items}, dont ${settled} sont réglés. Juges et arbitres : ${judges}. Jugements requis par item : ${needed}.`,
      )
    : both(
        'Scored against the key, without judges: a new system gets an exact score.',
        'Notée d’après le corrigé, sans juges : un nouveau système obtient un score exact.',
      );
  return [
    both(
      `Kind: ${file.kind}. Questions: ${counted.length}${mix}. Withdrawn: ${withdrawn}.`,
      `Genre : ${file.kind}. Questions : ${counted.length}${mix}. Retirées : ${withdrawn}.`,
    ),
    corpusFact({ file, corpus, cited }),
    ofRuns,
    ...(scales || questions.length > 0 ? [ofJudging] : []),
    ...externalFacts(file, language),
    ...(scales && file.rules.judging.key === 'first' ? [KEY_FIRST] : []),
    ...(sample ? sampleFacts(sample) : []),
    ...describeModelUse(modelUse, scales !== null).map(({ en, fr }) => both(markdownText(en), markdownText(fr))),
    ...modelFacts(models),
    ...(credit === '' ? [] : [both(`Credited: ${credit}.`, `Crédité : ${credit}.`)]),
    ...own(results.agreement)
      .filter(({ measure }) => /^krippendorff_alpha(_ordinal|_interval)?$/.test(measure))
      .map(({ unit, measure, value, items: count }) => {
        const name = `${describeAgreement(measure).title[language]} (${scales?.find(({ id }) => id === unit)?.title[language]})`;
        return both(`${name}: ${figure(value)}, on ${count} items.`, `${name} : ${figure(value)}, sur ${count} items.`);
      }),
    ...own(results.reusability).map((one) => {
      const [name, mean, most, tau] = [seriesName(one), ...[one.mean_drop, one.largest_drop, one.tau].map(figure)];
      return both(
        `${name}, leaving each team out: the lower bound drops by ${mean} on average and ${most} at most; Kendall’s tau ${tau}.`,
        `${name}, en écartant chaque équipe : la borne basse perd ${mean} en moyenne et ${most} au plus ; tau de Kendall ${tau}.`,
      );
    }),
    ...own(results.estimate_check).map((one) => {
      const [name, mean, most, tau] = [seriesName(one), ...[one.mean_error, one.largest_error, one.tau].map(figure)];
      return both(
        `${name}, automatic estimate of a team left out: off by ${mean} on average and ${most} at most; Kendall’s tau ${tau}.`,
        `${name}, estimation automatique d’une équipe écartée : écart de ${mean} en moyenne et de ${most} au plus ; tau de Kendall ${tau}.`,
      );
    }),
  ];
}

const HOW_TO_CITE = { en: 'How to cite', fr: 'Comment citer' };

/** In the campaign's language. It holds no date of its own, so that one campaign always gives one package. */
export function writeDatasheet(campaign: CampaignFile, tasks: readonly TaskFacts[], results: PackageResults): string {
  const { title, description, language } = campaign;
  const sections = tasks.flatMap((task) => [
    `## ${markdownText(task.file.title)} (\`${task.file.id}\`)`,
    factsOf(task, results, language)
      .map((fact) => `- ${fact[language]}`)
      .join('\n'),
  ]);
  const citation = campaign.home?.citation;
  const howToCite = citation ? [`## ${HOW_TO_CITE[language]}`, citation.replace(/^/gm, '    ')] : [];
  const parts = [`# ${markdownText(title)}`, description, ...sections, ...howToCite, CONTENTS[language]];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
