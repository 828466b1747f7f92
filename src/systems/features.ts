// "OpenAI-compatible" servers refuse some fields and silently ignore others, so a method tries what it needs first.
import { both, type Localized } from '../evaluation/language.js';
import { ModelError, type ModelErrorCode } from '../models/model-error.js';
import type { Reply } from '../models/replies.js';
import type { ChatRequest, CompletionRequest } from '../models/requests.js';
import { type Model, SystemRefusal } from './system.js';

/** It holds nothing of the task. */
export const TRIAL: ChatRequest = {
  messages: [{ role: 'user', content: 'Invent a name for a boat. Reply with the name alone.' }],
  maxTokens: 8,
  temperature: 0,
};

/** Some servers answer a field that they do not support with a 500, or with a reply of another shape. */
const TURNED_DOWN: readonly ModelErrorCode[] = ['rejected', 'failed', 'malformed'];

/** Null if the endpoint turns the request down. */
export async function tryChat(model: Model, request: ChatRequest): Promise<Reply | null> {
  try {
    return await model.chat(request);
  } catch (error) {
    return unlessBroken(model, error);
  }
}

/** Null if the endpoint turns the request down, or has no route for plain completions. */
export async function tryCompletion(model: Model, request: CompletionRequest): Promise<Reply | null> {
  try {
    return await model.complete(request);
  } catch (error) {
    return unlessBroken(model, error, 'not-found');
  }
}

async function unlessBroken(model: Model, error: unknown, alsoTurnedDown?: ModelErrorCode): Promise<null> {
  if (!(error instanceof ModelError)) throw error;
  const isTurnedDown = error.code === alsoTurnedDown || (!error.isFatal && TURNED_DOWN.includes(error.code));
  if (!isTurnedDown) throw error;
  // If the plainest request fails too, no feature is to blame, and its error says what is.
  await model.chat(TRIAL);
  return null;
}

/** `needs` names the feature, and `instead` says what works without it. */
export function lacks(model: Model, method: string, needs: Localized, instead: Localized): SystemRefusal {
  return new SystemRefusal(
    both(
      `${method} needs ${needs.en}. The endpoint ${model.endpoint} does not offer this for the model ${model.model}. ${instead.en}`,
      `${method} demande ${needs.fr}. Le service ${model.endpoint} ne le permet pas pour le modèle ${model.model}. ${instead.fr}`,
    ),
  );
}
