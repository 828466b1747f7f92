import type { EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { rows } from '../platform/database/sql.js';

const SEPARATOR = '[^\\p{L}\\p{N}]';
/** A letter that carries a word on. Scripts that put no space between words have none. */
const LETTER = '(?![\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}])[\\p{L}\\p{M}]';
const MARK_IN_A_NUMBER = '[.,:/-]';

const endsInDigit = (text: string): boolean => /\p{N}$/u.test(text);

/** "Team 1" may be written "team1", but "1.5" may not be written "15". */
function gapBetween(word: string, next: string): string {
  return `${SEPARATOR}{${endsInDigit(word) && /^\p{N}/u.test(next) ? 1 : 0},3}`;
}

function patternOf(name: string): string {
  const bare = name.normalize('NFD').replace(/\p{M}/gu, '');
  const words = bare.match(/[\p{L}\p{N}]+/gu);
  if (!words) return bare.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

  let pattern = '';
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    pattern += word.replace(/\p{L}/gu, '$&\\p{M}*') + (next ? gapBetween(word, next) : '');
  }
  if (!/\p{L}/u.test(bare)) {
    return `(?<!\\p{N}${MARK_IN_A_NUMBER})${pattern}(?!${MARK_IN_A_NUMBER}?\\p{N})`;
  }
  // "lutece2" still gives the team "Lutèce" away, while "run12" is not "run1".
  return endsInDigit(words.join('')) ? `${pattern}(?!\\p{N})` : pattern;
}

/** Blanks whole names out of a free text, whatever their case, accents and separators. */
export function withoutNames(text: string, names: readonly string[]): string {
  const patterns = [...new Set(names)].sort((a, b) => b.length - a.length).map(patternOf);
  const sought = patterns.filter(Boolean).join('|');
  if (!sought) return text;
  const anyName = new RegExp(`(?<!${LETTER}|\\p{N})(?:${sought})(?!${LETTER})`, 'giu');
  return text.normalize('NFD').replace(anyName, '[…]').normalize('NFC');
}

/** Every name that a team or a run of the campaign has had. */
export async function namesIn(manager: EntityManager, campaign: Campaign): Promise<string[]> {
  const names = await rows<{ name: string }>(
    manager,
    `SELECT name FROM teams WHERE campaign_id = $1 AND NOT baseline
     UNION SELECT name FROM former_team_names WHERE campaign_id = $1
     UNION SELECT r.name FROM runs r JOIN teams t ON t.id = r.team_id WHERE t.campaign_id = $1 AND NOT t.baseline
     ORDER BY name`,
    [campaign.id],
  );
  return names.map(({ name }) => name);
}
