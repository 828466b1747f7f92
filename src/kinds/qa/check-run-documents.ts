import { groupByKnown, sum } from '../../evaluation/collections.js';
import type { RunResponse } from '../../evaluation/model.js';
import type { PassageCheck } from '../../evaluation/rules.js';
import type { Row } from '../../formats/table/row.js';
import type { DocumentLookup } from '../run-lines.js';
import { RUN_PROBLEMS } from '../run-messages.js';

export interface Citation extends Pick<RunResponse, 'document' | 'passage'> {
  row: Row;
}

const FIRST_BATCH = 4;
const LARGEST_BATCH = 300;
const BATCH_CHARACTERS = 8_000_000;

/** Checks that each cited document exists and holds its passage, with one batch of documents in memory at a time. */
export async function checkCitations(
  citations: readonly Citation[],
  lookUp: DocumentLookup,
  passageCheck: PassageCheck,
): Promise<void> {
  const byDocument = groupByKnown(citations, ({ document }) => document);
  const ids = [...byDocument.keys()];
  let size = FIRST_BATCH;
  for (let start = 0; start < ids.length;) {
    const batch = ids.slice(start, start + size);
    const texts = await lookUp(batch);
    start += size;
    // Each batch is sized on the one before, so that long documents come a few at a time.
    const characters = sum(texts.values(), (text) => text?.length ?? 0);
    size = Math.min(4 * size, LARGEST_BATCH, Math.ceil((BATCH_CHARACTERS * size) / characters));
    for (const id of batch) checkDocument(id, texts.get(id), byDocument.get(id) ?? [], passageCheck);
  }
}

function checkDocument(
  id: string,
  text: string | null | undefined,
  citations: Citation[],
  passageCheck: PassageCheck,
): void {
  let searched: string | undefined;
  for (const { row, passage } of citations) {
    if (text === undefined) row.report(RUN_PROBLEMS['unknown-document'](id), 'document');
    else if (text !== null && passage !== null && !text.includes(passage)) {
      searched ??= lettersAndDigits(text);
      const sought = lettersAndDigits(passage);
      if (sought !== '' && searched.includes(sought)) continue;
      const severity = passageCheck === 'warn' ? 'warning' : 'error';
      row.report({ ...RUN_PROBLEMS['passage-not-in-document'](passage, id), severity }, 'passage');
    }
  }
}

/** Tokenizers change spacing, punctuation and case. Upper case has no form that depends on the next letter. */
function lettersAndDigits(text: string): string {
  return text
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
}
