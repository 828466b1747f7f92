import { both } from '../../evaluation/language.js';
import { NIL, type Question } from '../../evaluation/model.js';
import { letterAt, optionsIn } from '../../evaluation/options.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { isPrivate } from '../../evaluation/split.js';
import { linesIn, responseWith } from '../../systems/replies.js';
import { type AnswerForm, type AskedQuestion, SystemRefusal } from '../../systems/system.js';
import { statedChoice } from '../decomposed/choice.js';
import { Choices } from './choices.js';
import { declaredIn, keyOf, labelsOf, OPTIONS_COLUMN, placeIn, takesSeveral } from './labels.js';

const ONE_OPTION = both(
  'Reply with the letter of the right option alone.',
  'Réponds par la seule lettre du bon choix.',
);
const ALL_OPTIONS = both(
  'Reply with the letters of all the right options, separated by commas.',
  'Réponds par les lettres de tous les bons choix, séparées par des virgules.',
);
const ONE_LABEL = both(
  'Classify the question’s text. Reply with one of these labels alone:',
  'Classe le texte de la question. Réponds par une seule de ces étiquettes :',
);
const ALL_LABELS = both(
  'Classify the question’s text. Reply with those of these labels that apply, separated by |:',
  'Classe le texte de la question. Réponds par celles de ces étiquettes qui conviennent, séparées par | :',
);
const FROM_PASSAGES = both('Rely on the passages.', 'Appuie-toi sur les passages.');
const NO_LABELS = both(
  'The model must be told the task’s labels. List them all in the setting labels.',
  'Il faut donner au modèle les étiquettes de la tâche. Listez-les toutes dans le réglage labels.',
);

const spaced = (text: string): string =>
  ` ${keyOf(text)
    .replace(/[^\p{L}\p{N}+#]+/gu, ' ')
    .trim()} `;

/** The places of the names that a text holds as whole words. "Not spam" does not also hold "spam". */
function mentionedIn(text: string, names: readonly string[]): number[] {
  let rest = spaced(text);
  const found: number[] = [];
  for (const [place, name] of [...names.map(spaced).entries()].sort(([, a], [, b]) => b.length - a.length)) {
    if (name.trim() === '' || !rest.includes(name)) continue;
    found.push(place);
    while (rest.includes(name)) rest = rest.replace(name, ' | ');
  }
  return found.sort((a, b) => a - b);
}

/** The reply's first sentence, or else all of it, must name one and no other. */
function oneAmong(text: string, names: readonly string[]): number[] {
  const [opening = ''] = text.split(/[.:\n]\s/);
  return [opening, text].map((part) => mentionedIn(part, names)).find(({ length }) => length === 1) ?? [];
}

function labelsIn(text: string, labels: readonly string[], takesMany: boolean): string[] {
  const exact = placeIn(labels, text);
  const places = exact >= 0 ? [exact] : (takesMany ? mentionedIn : oneAmong)(text, labels);
  return places.map((place) => labels[place] as string);
}

function lettersIn(text: string, choices: Choices, takesMany: boolean): string[] {
  const [first = ''] = text.split('\n');
  const lines = text.split('\n').map((line) => choices.allNamed(line.replace(/\.$/, '').replace(/ (and|et) /g, ' ')));
  const listed = takesMany ? lines.flatMap((places) => places ?? []) : lines[0];
  const stated = choices.named(first) ?? choices.byLetter(statedChoice(text) ?? '');
  const places = listed?.length ? listed : stated === null ? oneAmong(text, choices.options) : [stated];
  const letters = [...new Set(places)].map(letterAt);
  return takesMany || letters.length === 1 ? letters : [];
}

function choicesOf({ fields }: Pick<AskedQuestion, 'fields'>): Choices | null {
  const options = optionsIn(fields[OPTIONS_COLUMN] ?? '');
  return options && new Choices(options);
}

/** Where the settings list no labels, the model gets those that a team is told of: the key's, sorted, as one list. */
export function classificationForm({ language, rules }: TaskSetup, questions: readonly Question[]): AnswerForm {
  const counted = questions.filter(({ withdrawn }) => withdrawn === null);
  const shown = counted.filter((question) => !isPrivate(question));
  const labels = labelsOf(rules, shown);
  const needsLabels = counted.some(({ tags }) => choicesOf({ fields: tags }) === null);
  // A list of one would be the key itself.
  if (needsLabels && declaredIn(rules).length === 0 && labels.length < 2) throw new SystemRefusal(NO_LABELS);
  const takesMany = takesSeveral(rules, questions);
  const forOptions = (takesMany ? ALL_OPTIONS : ONE_OPTION)[language];
  const forLabels = `${(takesMany ? ALL_LABELS : ONE_LABEL)[language]} ${labels.join(' | ')}.`;
  const names = [
    ...labelsOf(rules, counted),
    ...counted.flatMap(({ tags }) => choicesOf({ fields: tags })?.options ?? []),
  ];
  return {
    listsEvidence: true,
    // An empty answer is the label NIL, and the check refuses any text that is no label.
    inPlaceOfEmpty: placeIn(names, NIL) >= 0 ? null : '',
    instruction(question, hasPassages) {
      const instruction = choicesOf(question) ? forOptions : forLabels;
      return hasPassages ? `${instruction} ${FROM_PASSAGES[language]}` : instruction;
    },
    show(question) {
      const choices = choicesOf(question);
      return [question.text, ...(choices?.options.map((_, place) => choices.fullName(place)) ?? [])].join('\n');
    },
    maxTokens: () => (takesMany ? 128 : 32),
    read(reply, question) {
      const text = linesIn(reply).join('\n');
      const choices = choicesOf(question);
      const names = choices ? lettersIn(text, choices, takesMany) : labelsIn(text, labels, takesMany);
      return (names.length > 1 ? [JSON.stringify(names)] : names).map(responseWith);
    },
  };
}
