import { decodeHTMLStrict } from 'entities';
import { MAX_ENTITY_LENGTH } from '../limits.js';

const REFERENCE = /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][\w.-]{0,31});/gi;
const DECLARATION = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"<]*)"|'([^'<]*)')\s*>/g;
/** The TREC disks' own. In HTML, `&blank;` is a visible sign. */
const TREC_ENTITIES = { hyph: '-', blank: ' ' };

/**
 * Replaces character references, HTML's entities, and those that the file declares as a short plain text. Nothing is
 * fetched and nothing is expanded twice: any other entity stays as written, and so does a bare ampersand.
 */
export function entityDecoder(head: string, onKept: (entity: string) => void): (text: string) => string {
  const declared = new Map(Object.entries(TREC_ENTITIES));
  for (const [, name = '', double, single] of head.matchAll(DECLARATION)) {
    const value = double ?? single ?? '';
    const isPlain = (value.match(REFERENCE) ?? []).every((entity) => decodeHTMLStrict(entity) !== entity);
    if (isPlain && value.length <= MAX_ENTITY_LENGTH) declared.set(name, decodeHTMLStrict(value));
  }
  return (text) =>
    text.replace(REFERENCE, (entity, name: string) => {
      const decoded = declared.get(name) ?? decodeHTMLStrict(entity);
      if (decoded === entity) onKept(entity);
      return decoded;
    });
}
