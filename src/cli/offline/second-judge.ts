import type { ScoringInput } from '../../evaluation/scores.js';
import { describeSecondJudging, describeSecondLook } from '../../evaluation/second-judge.js';
import { firstFew } from '../../formats/messages/catalog.js';
import { kindOf } from '../../kinds/index.js';
import { secondJudgingOf, withSecondJudge } from '../../kinds/second-judge.js';
import { CliRefusal, tell } from '../output.js';
import type { Loaded } from './scored.js';

/** A misspelt name would leave every item waiting for its second judge, without a word. */
export function requireSecondModel({ setup, modelLabels = [] }: ScoringInput): void {
  const { second } = setup.rules.judging;
  const names = [...new Set(modelLabels.map(({ model }) => model))];
  if (second === undefined || names.includes(second)) return;
  throw new CliRefusal({
    en: `--second: the judgments have no row whose role is "model" and whose judge is "${second}". Their models: ${firstFew(names) || 'none'}.`,
    fr: `--second : les jugements n’ont aucune ligne de rôle « model » et de juge « ${second} ». Leurs modèles : ${firstFew(names) || 'aucun'}.`,
  });
}

/** Lets the model that the rules name stand in for the second judge, and tells the user what it did. */
export function withSecond<Read extends Loaded>(loaded: Read): Read {
  const { secondLook } = loaded.input.setup.rules.judging;
  const { itemType } = kindOf(loaded.kind);
  const input = withSecondJudge(itemType, loaded.input);
  const judging = secondJudgingOf(itemType, input);
  const sentences = judging ? describeSecondJudging(judging) : [];
  for (const sentence of sentences) tell(sentence);
  if (secondLook !== undefined) sentences.push(describeSecondLook(secondLook));
  return sentences.length === 0 ? loaded : { ...loaded, input, modelUse: [...(loaded.modelUse ?? []), ...sentences] };
}
