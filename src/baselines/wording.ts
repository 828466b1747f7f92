import { both, type Localized } from '../evaluation/language.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import type { Usage } from '../models/budget.js';
import { describeCaps, describeUsage, type SetCaps } from '../models/wording.js';
import { Refusal } from '../platform/refusal.js';
import type { Choice, SystemRunState } from './system-runs.store.js';

const inTurn = (...texts: Localized[]): Localized =>
  both(texts.map(({ en }) => en).join(' '), texts.map(({ fr }) => fr).join(' '));

const RESUME = both(
  'No run was saved. Start it again to go on: the replies so far are kept, and cost nothing more.',
  'Aucun run n’a été enregistré. Relancez-le pour continuer : les réponses déjà reçues sont gardées, et ne coûtent plus rien.',
);

export const unfinished = (cause: Localized): Localized => inTurn(cause, RESUME);

export const CAPPED = both('It has reached its cap.', 'Il a atteint son plafond.');

export const STOPPED = unfinished(both('An organizer stopped it.', 'Un organisateur l’a arrêté.'));

export const TASK_CHANGED = new Refusal(409, 'task-changed', {
  en: 'The questions, the corpus or the images have changed since this was confirmed.',
  fr: 'Les questions, le corpus ou les images ont changé depuis la confirmation.',
});

export const NEEDS_NO_MODEL = new Refusal(409, 'needs-no-model', {
  en: 'This system uses no model. Choose “Run the baseline”.',
  fr: 'Ce système n’utilise pas de modèle. Choisissez « Lancer la référence ».',
});

export const EMBEDDINGS_AND_DENSE = new Refusal(409, 'embeddings-and-dense', {
  en: 'Dense retrieval needs a model that gives embeddings, and no other retrieval takes one.',
  fr: 'La recherche dense demande un modèle qui donne des plongements, et aucune autre recherche n’en prend.',
});

export function otherUnderWay({ name }: Choice): Refusal {
  return new Refusal(409, 'system-under-way', {
    en: `A system is already at work on this task, for the run ${quoteEn(name)}. Wait for it, or stop it.`,
    fr: `Un système est déjà à l’œuvre sur cette tâche, pour le run ${quoteFr(name)}. Attendez-le, ou arrêtez-le.`,
  });
}

export function failedItsCheck(problem: Localized): Refusal {
  const text = inTurn(both('The run failed its check.', 'Le run a échoué à la vérification.'), problem);
  return new Refusal(409, 'baseline-refused', text);
}

export function willMake(name: string, replaces: boolean): Localized {
  return replaces
    ? both(`It replaces the baseline run ${quoteEn(name)}.`, `Il remplace le run de référence ${quoteFr(name)}.`)
    : both(`It makes the baseline run ${quoteEn(name)}.`, `Il crée le run de référence ${quoteFr(name)}.`);
}

export const WILL_BE_JUDGED = both(
  'Its responses are judged like a team’s, which adds to the judges’ work.',
  'Ses réponses sont jugées comme celles d’une équipe, ce qui ajoute au travail des juges.',
);

export const willEmbed = (model: string): Localized => ({
  en: `The whole corpus goes to the model ${model}, at the same endpoint, for its embeddings.`,
  fr: `Tout le corpus est envoyé au modèle ${model}, sur le même service, pour en calculer les plongements.`,
});

export const WILL_ALLOW_GAPS = both(
  'If some questions get no reply again, the run is saved without them, and they count as unanswered.',
  'Si des questions restent encore sans réponse du service, le run est enregistré sans elles, et elles comptent comme non traitées.',
);

export const gaps = (count: number): Localized =>
  both(`Questions whose call failed: ${count}.`, `Questions dont l’appel a échoué : ${count}.`);

export const incomplete = (count: number, cause: Localized): Localized => unfinished(inTurn(gaps(count), cause));

export function ready(runs: number, unanswered: number, failed: number): Localized {
  return inTurn(
    runs > 1 ? both('The runs are ready.', 'Les runs sont prêts.') : both('The run is ready.', 'Le run est prêt.'),
    ...(unanswered > 0
      ? [both(`Questions with no answer: ${unanswered}.`, `Questions sans réponse : ${unanswered}.`)]
      : []),
    ...(failed > 0 ? [gaps(failed)] : []),
  );
}

export const spending = (run: SetCaps & { usage: Usage; state: SystemRunState }): Localized =>
  inTurn(describeUsage(run.usage), ...(run.state === 'done' ? [] : describeCaps(run)));

function named({ system, model, embeddingModel, settings }: Choice): Localized {
  const details = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
  if (embeddingModel) details.push(embeddingModel);
  const more = details.length > 0 ? ` (${details.join(', ')})` : '';
  return both(`${system}${more}, on the model ${model}`, `${system}${more}, sur le modèle ${model}`);
}

/** Others may read a run's description, so it does not name the endpoint. */
export function description(choice: Choice, usage: Usage, failed: number): Localized {
  const { en, fr } = named(choice);
  const system = both(`The system ${en}.`, `Le système ${fr}.`);
  return inTurn(system, describeUsage(usage), ...(failed > 0 ? [gaps(failed)] : []));
}

const logged =
  (en: string, fr: string) =>
  (choice: Choice): Localized =>
    both(`${en} the system ${named(choice).en}`, `${fr} système ${named(choice).fr}`);

export const started = logged('Started', 'A lancé le');
export const stopped = logged('Stopped', 'A arrêté le');
export const ran = logged('Made a baseline run with', 'A produit un run de référence avec le');
