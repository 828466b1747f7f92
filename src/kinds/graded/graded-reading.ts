import { both } from '../../evaluation/language.js';
import { documentPart, type ItemReading, type ShownDocument, type TextPart } from '../item-type.js';
import type { GradedRules } from './rules.js';
import type { ShownGraded } from './shown.js';

type Example = ShownGraded & { question: string; documents: ShownDocument[] };

/** Graded items, as a model reads them. */
export function gradedReading({ statementTitles = {} }: GradedRules): ItemReading<Example> {
  return {
    instructions: () => [],
    partsOf({ question, scale, read, source, statement, within, documents }) {
      const parts: TextPart[] = [{ title: both('Question', 'Question'), text: question }];
      const around = documents.find(({ id }) => id === within?.text);
      if (around && around.id !== read) {
        const title = both('The answer around it, for context only', 'La réponse qui l’entoure, pour le contexte seul');
        parts.push({ title, text: around.text, about: [statement ?? ''] });
      }
      const text = documents.find(({ id }) => id === read);
      if (text && source === 'answer') parts.push({ title: both('Answer', 'Réponse'), text: text.text });
      else if (text) parts.push(documentPart(text, [statement ?? question]));
      if (statement !== null) {
        parts.push({ title: statementTitles[scale] ?? both('Statement', 'Énoncé'), text: statement });
      }
      return parts;
    },
  };
}
