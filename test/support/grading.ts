import type { SeenRequest } from './stand-in-model.js';

/** The message about the item itself, after the instructions and the examples. */
export const itemOf = ({ body }: SeenRequest): string => body.messages.at(-1).content;

/** What stands in the fence under a title. */
export const partOf = (request: SeenRequest, title: string): string | undefined =>
  new RegExp(`^${title}\\n<data>\\n([^]*?)\\n</data>`, 'm').exec(itemOf(request))?.[1];

export const answerIn = (request: SeenRequest) => partOf(request, 'Answer to judge');

export const says = (label: string, reason = 'It seems so.') => `Reason: ${reason}\nLabel: ${label}`;

/** A model that knows no task: it fills in the form with the first choice of each line. */
export function firstChoices(request: SeenRequest): string {
  const lines = [...itemOf(request).matchAll(/^(Label ?\d*): \((?:one of|au choix) ([^,)]+)/gm)];
  return ['Reason: The first.', ...lines.map(([, key, choice]) => `${key}: ${choice}`)].join('\n');
}
