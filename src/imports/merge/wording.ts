import { aboutTask } from '../../campaigns/wording.js';
import { keyTexts, SYNONYM_SIGN } from '../../evaluation/answer-groups.js';
import type { Language, Localized } from '../../evaluation/language.js';
import type { Nugget, Question } from '../../evaluation/model.js';
import { isRecord } from '../../formats/values.js';
import { type DefinedFile, isAttachment } from './definition.js';
import { isEmpty, spellingOf } from './fields.js';
import { WHOLE } from './history.js';
import type { Difference, Side } from './three-way.js';

/** The most characters shown of a value, and how many of them may come before the first that differs. */
const MAX_SHOWN = 600;
const CONTEXT = 80;

const TEXTS = [
  'description',
  'guidelines',
  'licence',
  'home.tagline',
  'home.organizers',
  'home.rules',
  'home.citation',
];

const FIELD_NAMES = new Map<string, Localized>(
  Object.entries({
    title: { en: 'title', fr: 'titre' },
    description: { en: 'description', fr: 'description' },
    language: { en: 'language', fr: 'langue' },
    timezone: { en: 'time zone', fr: 'fuseau horaire' },
    registration: { en: 'registration', fr: 'inscriptions' },
    home: { en: 'home page', fr: 'page d’accueil' },
    content: { en: 'content', fr: 'contenu' },
    releaseAt: { en: 'release', fr: 'diffusion' },
    kind: { en: 'kind', fr: 'genre' },
    guidelines: { en: 'guidelines', fr: 'consignes' },
    licence: { en: 'corpus licence', fr: 'licence du corpus' },
    corpus: { en: 'corpus', fr: 'corpus' },
    externalCorpus: { en: 'external corpus', fr: 'corpus externe' },
    rehearsal: { en: 'rehearsal', fr: 'répétition' },
    targetMix: { en: 'target mix', fr: 'répartition visée' },
    corpusAt: { en: 'corpus release', fr: 'diffusion du corpus' },
    questionsAt: { en: 'question release', fr: 'diffusion des questions' },
    deadlineAt: { en: 'deadline', fr: 'date limite' },
    images: { en: 'images', fr: 'images' },
    provided: { en: 'provided documents', fr: 'documents fournis' },
    judgments: { en: 'judgments', fr: 'jugements' },
    'rules.units': { en: 'units', fr: 'unités' },
    'rules.runsPerTeam': { en: 'runs per team', fr: 'runs par équipe' },
    'rules.maxAnswers': { en: 'most answers', fr: 'réponses au plus' },
    'rules.maxPassage': { en: 'longest passage', fr: 'longueur des passages' },
    'rules.passageCheck': { en: 'passage check', fr: 'contrôle des passages' },
    'rules.credit': { en: 'credited labels', fr: 'jugements crédités' },
    'rules.judging.judges': { en: 'judges', fr: 'juges' },
    'rules.judging.specialists': { en: 'specialists', fr: 'spécialistes' },
    'rules.judging.specialistsFor': { en: 'specialists for', fr: 'spécialistes pour' },
    'rules.judging.resolve': { en: 'disagreements', fr: 'désaccords' },
    'rules.judging.matching': { en: 'matching', fr: 'appariement' },
    'rules.judging.key': { en: 'verdicts from the key', fr: 'verdicts tirés du corrigé' },
    'rules.judging.second': { en: 'model as second judge', fr: 'modèle second juge' },
    'rules.judging.secondLook': { en: 'model for a second look', fr: 'modèle du réexamen' },
    'rules.sample': { en: 'sample', fr: 'échantillon' },
    'rules.measure': { en: 'ranking measure', fr: 'mesure du classement' },
    'rules.released': { en: 'released columns', fr: 'colonnes diffusées' },
    'rules.leaderboard': { en: 'leaderboard', fr: 'classement en direct' },
    'rules.external': { en: 'external measures', fr: 'mesures externes' },
    values: { en: 'external values', fr: 'valeurs externes' },
    'rules.series': { en: 'series', fr: 'série' },
    'rules.settings': { en: 'setting', fr: 'réglage' },
    text: { en: 'text', fr: 'texte' },
    type: { en: 'type', fr: 'type' },
    expectedCount: { en: 'expected count', fr: 'nombre attendu' },
    answers: { en: 'known answers', fr: 'corrigé' },
    answerGroups: { en: 'synonyms', fr: 'synonymes' },
    source: { en: 'source', fr: 'source' },
    nuggets: { en: 'nuggets', fr: 'pépites' },
    rewordingOf: { en: 'rewording of', fr: 'reformulation de' },
    withdrawn: { en: 'reason for withdrawal', fr: 'motif du retrait' },
    tags: { en: 'tag', fr: 'attribut' },
  }),
);

const inBoth = (write: (language: Language) => string): Localized => ({ en: write('en'), fr: write('fr') });

function fieldName(field: string, language: Language): string {
  const group = [...FIELD_NAMES].find(([name]) => field.startsWith(`${name}.`));
  if (group) return `${group[1][language]} (${field.slice(group[0].length + 1)})`;
  return FIELD_NAMES.get(field)?.[language] ?? field;
}

/** Such as "general: question Q1, known answers". */
export function subjectOf({ place: { task, question, runs, file }, field }: Difference): Localized {
  if (task === undefined) {
    if (field === 'order') return { en: 'order of the tasks', fr: 'ordre des tâches' };
    return { en: `campaign: ${fieldName(field, 'en')}`, fr: `campagne : ${fieldName(field, 'fr')}` };
  }
  const within = (language: Language): string => {
    if (runs) return `run ${field}`;
    if (file !== undefined) {
      // A task's own licence is that of its corpus.
      const part = field === 'licence' ? field : fieldName(field, language);
      return `${{ en: 'file', fr: 'fichier' }[language]} ${file}${field === WHOLE ? '' : `, ${part}`}`;
    }
    if (question !== undefined)
      return `question ${question}${field === WHOLE ? '' : `, ${fieldName(field, language)}`}`;
    if (field === WHOLE) return { en: 'the task', fr: 'la tâche' }[language];
    if (field === 'order') return { en: 'order of the questions', fr: 'ordre des questions' }[language];
    return fieldName(field, language);
  };
  return aboutTask({ slug: task }, inBoth(within));
}

function nuggetText({ id, text, importance, weight }: Nugget): string {
  return `${id}. ${text} (${weight === undefined ? importance : `${importance}, ${weight}`})`;
}

function textOf(difference: Difference, side: Side, language: Language): string {
  const value = difference[side];
  if (isEmpty(value)) return { en: '(none)', fr: '(rien)' }[language];
  if (difference.field === WHOLE && !difference.place.runs) {
    if (difference.place.file !== undefined) return (value as DefinedFile).content.summary[language];
    if (difference.place.question === undefined) return (value as { title: string }).title;
    const { text } = value as Question;
    const answers = keyTexts(value as Question);
    return answers.length === 0 ? text : `${text} [${answers.join(' | ')}]`;
  }
  if (difference.field === 'nuggets' && !difference.place.runs) return (value as Nugget[]).map(nuggetText).join(' | ');
  if (isAttachment(value)) return value.summary[language];
  if (value instanceof Date) return `${value.toISOString().slice(0, 19).replace('T', ' ').replace(/:00$/, '')} UTC`;
  if (typeof value === 'boolean') return (value ? { en: 'yes', fr: 'oui' } : { en: 'no', fr: 'non' })[language];
  if (Array.isArray(value) && value.some(isRecord)) return spellingOf(value);
  if (Array.isArray(value)) return value.map((entry: unknown) => [entry].flat().join(SYNONYM_SIGN)).join(' | ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** One side's value. Of a long text, the part where the two sides start to differ. */
export function shownValue(difference: Difference, side: Side): Localized {
  return inBoth((language) => {
    const own = [...textOf(difference, side, language)];
    const other = [...textOf(difference, side === 'server' ? 'folder' : 'server', language)];
    if (Math.max(own.length, other.length) <= MAX_SHOWN) return own.join('');
    const parting = own.findIndex((character, at) => character !== other[at]);
    const start = Math.max(0, (parting === -1 ? own.length : parting) - CONTEXT);
    const end = start + MAX_SHOWN;
    return `${start > 0 ? '…' : ''}${own.slice(start, end).join('')}${end < own.length ? '…' : ''}`;
  });
}

export function describeConflict(difference: Difference): Localized {
  const subject = subjectOf(difference);
  const server = shownValue(difference, 'server');
  const folder = shownValue(difference, 'folder');
  return {
    en: `Conflict ${difference.id}, ${subject.en}\n    on the server: ${server.en}\n    in the folder: ${folder.en}`,
    fr: `Conflit ${difference.id}, ${subject.fr}\n    sur le serveur : ${server.fr}\n    dans le dossier : ${folder.fr}`,
  };
}

/** For the audit log: the whole of what a folder replaced, where the log does not already quote it. */
export function describeReplaced(difference: Difference): Localized | null {
  const { place, field, server, winner } = difference;
  const isText = place.question !== undefined || TEXTS.includes(field);
  if (winner === 'server' || place.runs || !isText || isEmpty(server)) return null;
  const subject = subjectOf(difference);
  const former = inBoth((language) =>
    field === WHOLE ? JSON.stringify(server) : textOf(difference, 'server', language),
  );
  return {
    en: `Replaced from a campaign folder, ${subject.en}. It was: ${former.en}`,
    fr: `Remplacement depuis un dossier de campagne, ${subject.fr}. C’était : ${former.fr}`,
  };
}
