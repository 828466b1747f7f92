import { searchable, type SearchableText, type Span } from '../../../judging/logic/highlight';
import { questionWords, unaccentedText } from '../../../judging/logic/search';
import { type CitedDocument, wholeText } from './question-view';

/** A document, folded for highlights and for search, and where the question's words are in it. */
interface Reading {
  content: SearchableText;
  unaccented: SearchableText;
  words: Span[];
}

/** Folds each document once: the cursor comes back to it under each answer that cites it. */
export function readerFor(question: string): (document: CitedDocument | undefined) => Reading {
  const known = new Map<CitedDocument | undefined, Reading>();
  return (document) => {
    let reading = known.get(document);
    if (!reading) {
      const text = document ? wholeText(document) : '';
      const unaccented = unaccentedText(text);
      reading = { content: searchable(text), unaccented, words: questionWords(unaccented, question) };
      known.set(document, reading);
    }
    return reading;
  };
}
