import { stringify } from 'yaml';
import type { Language, Localized } from '../../evaluation/language.js';
import type { TaskRules } from '../../evaluation/rules.js';
import type { TaskKind } from '../../kinds/index.js';
import { fieldsOf } from '../../kinds/fields.js';

export const TASK_ID = 'main';

/** Paths are relative to the folder; what is null is written as a comment. */
export interface CampaignDraft {
  id: string;
  title: string;
  language: Language;
  kind: TaskKind;
  rules: TaskRules;
  corpus: string | null;
  questions: string | null;
  nuggets: string | null;
  runs: { team: string; file: string }[];
  judgments: string | null;
}

const COMMENTS = {
  campaign: {
    en: 'A Palmares campaign. "palmares campaign apply" creates it on a server, and updates it.',
    fr: 'Une campagne Palmares. « palmares campaign apply » la crée sur un serveur, puis la met à jour.',
  },
  language: { en: 'The language of the questions: en or fr.', fr: 'La langue des questions : en ou fr.' },
  timezone: {
    en: 'The zone of the dates, such as Europe/Paris.',
    fr: 'Le fuseau des dates, par exemple Europe/Paris.',
  },
  columns: { en: 'A table with the columns', fr: 'Un tableau avec les colonnes' },
  nuggets: {
    en: 'The facts that a good answer holds: question, nugget, text, importance. They can also be written in the browser.',
    fr: 'Les faits attendus dans une bonne réponse : question, nugget, text, importance. On peut aussi les rédiger dans le navigateur.',
  },
  documents: { en: 'Documents for the teams, if any.', fr: 'Des documents pour les équipes, s’il y en a.' },
  corpus: {
    en: 'The documents that answers must cite. Open-domain questions have none.',
    fr: 'Les documents que les réponses doivent citer. Des questions en domaine ouvert n’en ont pas.',
  },
  schedule: {
    en: 'Without dates, the task is a draft that only its organizers see, until they open it by hand.',
    fr: 'Sans dates, la tâche est un brouillon que seuls ses organisateurs voient, jusqu’à ce qu’ils l’ouvrent.',
  },
  units: {
    en: 'What is judged: by default [answer, passage] with a corpus, and [answer] without.',
    fr: 'Ce qui est jugé : par défaut [answer, passage] avec un corpus, et [answer] sans.',
  },
  limits: { en: 'What a team may send.', fr: 'Ce qu’une équipe peut déposer.' },
  judges: { en: 'How many judges see each item.', fr: 'Combien de juges voient chaque élément.' },
  resolve: { en: 'resolve says what settles a disagreement.', fr: 'resolve dit ce qui tranche un désaccord.' },
  imported: {
    en: 'Runs and judgments from a campaign that was run elsewhere.',
    fr: 'Les runs et les jugements d’une campagne menée ailleurs.',
  },
} satisfies Record<string, Localized>;

/** A campaign.yaml to read and edit, unlike the download's, which only has to be exact. */
export function campaignTemplate({
  id,
  title,
  language,
  kind,
  rules,
  corpus,
  questions,
  nuggets,
  runs,
  judgments,
}: CampaignDraft): string {
  const about = (topic: keyof typeof COMMENTS): string => `# ${COMMENTS[topic][language]}`;
  const inline = (value: unknown): string => stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim();
  const file = (key: string, path: string | null, example: string): string =>
    path === null ? `# ${key}: ${example}` : `${key}: ${path}`;
  const year = new Date().getUTCFullYear() + 1;
  const settings = Object.keys(kind.settings.shape);
  const chosen = fieldsOf(kind.rules).map(({ key }) => key);
  const ifChosen = (key: string, ...lines: string[]): string[] => (chosen.includes(key) ? lines : []);
  const types = kind.questionTypes;
  const typeColumn = types.length > 1 ? [`type (${types.join(', ')})`] : [];
  const columns = ['id', ...typeColumn, 'text', ...Object.keys(kind.question.shape)];
  const judging = [
    ...ifChosen('judges', `judges: ${rules.judging.judges}`),
    ...ifChosen('resolve', `resolve: ${rules.judging.resolve}`),
  ];
  const task = [
    `# ${kind.summary[language]}`,
    `kind: ${kind.id}`,
    ...(settings.length > 0 ? [`# ${settings.join(', ')}`, `settings: ${inline(rules.settings)}`] : []),
    `${about('columns')} ${columns.join(', ')}.`,
    `questions: ${questions ?? '[] # questions.tsv'}`,
    ...(kind.questionTables?.names.includes('nuggets')
      ? [about('nuggets'), file('nuggets', nuggets, 'nuggets.tsv')]
      : []),
    about(chosen.includes('passageCheck') ? 'corpus' : 'documents'),
    file('corpus', corpus, 'corpus.jsonl'),
    about('schedule'),
    `# schedule: { corpus: ${year}-01-04 09:00, questions: ${year}-02-01 09:00, deadline: ${year}-02-08 23:59 }`,
    ...ifChosen('units', about('units'), `${runs.length > 0 ? '' : '# '}units: [${rules.units.join(', ')}]`),
    about('limits'),
    `runs_per_team: ${rules.runsPerTeam}`,
    `max_answers: ${inline(Object.fromEntries(types.map((type) => [type, rules.maxAnswers[type]])))}`,
    ...ifChosen('maxPassage', `max_passage: ${rules.maxPassage}`),
    ...ifChosen(
      'judges',
      about('judges'),
      ...ifChosen('resolve', about('resolve')),
      `judging: { ${judging.join(', ')} }`,
    ),
    about('imported'),
    ...(runs.length > 0
      ? ['runs:', ...runs.map((run) => `  - ${inline(run)}`)]
      : ['# runs: [{ team: team-1, file: runs/team-1.tsv }]']),
    file('judgments', judgments, 'judgments.tsv'),
  ];
  const lines = [
    about('campaign'),
    'format: 1',
    `id: ${inline(id)}`,
    `title: ${inline(title)}`,
    about('language'),
    `language: ${language}`,
    about('timezone'),
    'timezone: UTC',
    'tasks:',
    `  - id: ${TASK_ID}`,
    ...task.map((line) => `    ${line}`),
  ];
  return `${lines.join('\n')}\n`;
}
