import { doneIn, type Grader } from '../../../grading/grader.js';
import type { Estimate } from '../../../models/client.js';
import { CliRefusal, tell } from '../../output.js';

const PROGRESS_MILLISECONDS = 10_000;

/** Gives the function to call after each item. */
export function progressOf({ tally }: Grader, { calls, cached }: Estimate): () => void {
  let toldAt = Date.now();
  return () => {
    if (Date.now() - toldAt < PROGRESS_MILLISECONDS) return;
    toldAt = Date.now();
    const done = doneIn(tally);
    tell({ en: `Items: ${done} of ${calls + cached}`, fr: `Éléments : ${done} sur ${calls + cached}` });
  };
}

export function tellUnreadable(count: number): void {
  if (count === 0) return;
  tell({
    en: `Items left out, for want of their document: ${count}.`,
    fr: `Éléments laissés de côté, faute de leur document : ${count}.`,
  });
}

export function tellTally({ tally, lastFailure, client, briefing }: Grader): void {
  const { labelled, unusable, cut, failed } = tally;
  tell({
    en: `Labels by ${client.model}, under the prompt ${briefing.version}: ${labelled}.`,
    fr: `Jugements de ${client.model}, sous les instructions ${briefing.version} : ${labelled}.`,
  });
  if (unusable > 0) {
    tell({
      en: `Replies that gave no label: ${unusable}.`,
      fr: `Réponses qui ne donnent aucun jugement : ${unusable}.`,
    });
  }
  if (cut > 0) {
    tell({
      en: `Replies that were cut, and give no label: ${cut}. Raise --reply-tokens.`,
      fr: `Réponses coupées, donc sans jugement : ${cut}. Augmentez --reply-tokens.`,
    });
  }
  if (lastFailure) {
    tell({
      en: `Items without a reply: ${failed}. ${lastFailure.en} Run the command again to retry them.`,
      fr: `Éléments sans réponse : ${failed}. ${lastFailure.fr} Relancez la commande pour les reprendre.`,
    });
  }
}

/** The fields of a command's JSON object. */
export function jsonOf({ client, briefing, tally }: Grader, unreadable: number): object {
  const { calls, cached, inputTokens, outputTokens, guessed } = client.usage;
  return {
    model: client.model,
    prompt: briefing.version,
    ...tally,
    without_document: unreadable,
    usage: { calls, cached, input_tokens: inputTokens, output_tokens: outputTokens, guessed },
  };
}

export function jsonEstimate({ calls, cached, inputTokens, mostOutputTokens }: Estimate): object {
  return { estimate: { calls, cached, input_tokens: inputTokens, most_output_tokens: mostOutputTokens } };
}

export function refuseIfFruitless(grader: Grader, unreadable: number): void {
  if (grader.tally.labelled > 0 || doneIn(grader.tally) === 0) return;
  const message = { en: 'The model gave no label.', fr: 'Le modèle n’a donné aucun jugement.' };
  throw new CliRefusal(message, [], jsonOf(grader, unreadable));
}
