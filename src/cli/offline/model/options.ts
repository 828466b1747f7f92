// The options of every command that calls a model. This file loads nothing of the client.
import { type Command, InvalidArgumentError, type Option } from 'commander';
import { DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT_SECONDS, LONGEST_TIMEOUT_SECONDS } from '../../../models/endpoint.js';
import { say } from '../../output.js';
import { count, option } from '../options.js';

export interface ModelOptions {
  endpoint: string;
  model: string;
  maxCalls?: number;
  maxTokens?: number;
  concurrency?: number;
  perMinute?: number;
  timeout?: number;
  cache?: boolean;
  estimate?: boolean;
  yes?: boolean;
}

const MOST_AT_ONCE = 256;

function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (count(text) <= most) return count(text);
    throw new InvalidArgumentError(say({ en: `Give at most ${most}.`, fr: `Donnez au plus ${most}.` }));
  };
}

const described = (flags: string, en: string, fr: string): Option => option(flags, { en, fr });

/** `optional` is for a command that also works without a model. */
export function addModelOptions(command: Command, { optional = false } = {}): Command {
  const options = [
    // It is checked later: commander's complaint would quote it, with any key in it.
    described(
      '--endpoint <url>',
      'an OpenAI-compatible server, such as http://127.0.0.1:8080/v1; its key is OPENAI_API_KEY',
      'un service compatible avec OpenAI, tel que http://127.0.0.1:8080/v1 ; sa clé est OPENAI_API_KEY',
    ).makeOptionMandatory(!optional),
    described('--model <name>', 'the model’s name there', 'le nom du modèle sur ce service').makeOptionMandatory(
      !optional,
    ),
    described(
      '--estimate',
      'count the calls and tokens, and send nothing',
      'compter appels et tokens, sans rien envoyer',
    ),
    described('--max-calls <n>', 'stop after so many calls', 's’arrêter après ce nombre d’appels').argParser(count),
    described('--max-tokens <n>', 'use no more tokens in all', 'ne pas dépasser ce total de tokens').argParser(count),
    described(
      '--concurrency <n>',
      `calls at a time (default: ${DEFAULT_CONCURRENCY})`,
      `appels simultanés (par défaut : ${DEFAULT_CONCURRENCY})`,
    ).argParser(countUpTo(MOST_AT_ONCE)),
    described('--per-minute <n>', 'at most so many calls a minute', 'au plus tant d’appels par minute').argParser(
      count,
    ),
    described(
      '--timeout <seconds>',
      `for one reply (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      `pour une réponse (par défaut : ${DEFAULT_TIMEOUT_SECONDS})`,
    ).argParser(countUpTo(LONGEST_TIMEOUT_SECONDS)),
    described('--no-cache', 'neither reuse nor keep replies', 'ne pas réutiliser ni garder les réponses'),
    described('--yes', 'send to the endpoint without asking', 'envoyer au service sans demander confirmation'),
  ];
  for (const one of options) command.addOption(one);
  return command;
}
