import type { Language } from '../evaluation/language.js';
import { stemOf, tokensOf, WORD_PART, WORD_START } from './terms.js';

/** A slot holds two 32-bit hashes of a word, then the length and the bytes of its term. */
const SLOT_BYTES = 32;
const LENGTH_AT = 8;
const TERM_AT = 9;
const SLOTS = 2 ** 19;
const SPACE = 32;

const OTHER = 1;
const PART = 2;
const START = 3;
const roles = new Uint8Array(2 ** 16);
const SURROGATE = /[\ud800-\udfff]/;

function learnRole(code: number): number {
  const character = String.fromCharCode(code);
  return (roles[code] = WORD_START.test(character) ? START : WORD_PART.test(character) ? PART : OTHER);
}
const roleOf = (code: number): number => roles[code] || learnRole(code);

/**
 * Writes the terms of `tokensOf` as spaced UTF-8, several times faster: a word seen lately is found by its hash, in a
 * table of fixed size, and no string is made for it.
 */
export class TermEncoder {
  private readonly bytes = Buffer.alloc(SLOTS * SLOT_BYTES);
  private readonly hashes = new Int32Array(this.bytes.buffer);
  private output = Buffer.alloc(2 ** 16);

  constructor(private readonly language: Language) {}

  encode(text: string): Uint8Array {
    if (SURROGATE.test(text)) {
      return Buffer.from(tokensOf(text, this.language).reduce((all, { term }) => `${all}${term} `, ''));
    }
    const { bytes, hashes } = this;
    let size = 0;
    for (let at = 0; at < text.length; at++) {
      if (roleOf(text.charCodeAt(at)) !== START) continue;
      const start = at;
      let first = 0x811c9dc5 | 0;
      let second = 1;
      for (let code; at < text.length && roleOf((code = text.charCodeAt(at))) !== OTHER; at++) {
        first = Math.imul(first ^ code, 0x01000193);
        second = Math.imul(second + code, 0x5bd1e995);
        second ^= second >>> 15;
      }
      const slot = ((first ^ second) & (SLOTS - 1)) * SLOT_BYTES;
      if (hashes[slot >> 2] === first && hashes[(slot >> 2) + 1] === second) {
        const end = slot + TERM_AT + (bytes[slot + LENGTH_AT] ?? 0);
        const output = this.roomFor(size + SLOT_BYTES);
        for (let from = slot + TERM_AT; from < end; from++) output[size++] = bytes[from] ?? 0;
      } else {
        const term = stemOf(text.slice(start, at), this.language);
        const length = this.roomFor(size + 3 * term.length + 1).write(term, size);
        if (length <= SLOT_BYTES - TERM_AT) {
          hashes[slot >> 2] = first;
          hashes[(slot >> 2) + 1] = second;
          bytes[slot + LENGTH_AT] = length;
          for (let byte = 0; byte < length; byte++) bytes[slot + TERM_AT + byte] = this.output[size + byte] ?? 0;
        }
        size += length;
      }
      this.output[size++] = SPACE;
    }
    return Buffer.from(this.output.subarray(0, size));
  }

  private roomFor(size: number): Buffer {
    if (size > this.output.length) this.output = Buffer.concat([this.output], 2 * size);
    return this.output;
  }
}
