import { blankTask } from '../campaigns/settings.service.js';
import type { TaskSettings } from '../campaigns/tasks.service.js';
import type { Language, Localized } from '../evaluation/language.js';

const GUIDELINES: Localized = {
  en: `# For teams

Answer each question from the corpus alone. A response names one document, quotes a passage of it, and may add a short answer. Put your best response first. If the corpus holds no answer, say NIL.

- **Factual**: a person, a place, a date, a quantity or the like, and nothing more.
- **Definition**: the words that say who or what it is.
- **Yes/no**: yes or no, with the passage that proves it.
- **List**: one item a response. An item given twice counts once.

# For judges

What is true is what the cited document says, at its date. Take the first label that fits a short answer:

1. **Incorrect**: it does not answer the question.
2. **Unsupported**: it is right, but its document does not show it.
3. **Inexact**: its document shows it, but it says too much or too little.
4. **Correct**: it is right, exact and shown by its document.

A passage is correct if it holds a right answer that its document supports, and incorrect otherwise.

The known answers are a help, and may be incomplete. On a list question, put the items that name the same thing in one class.
`,
  fr: `# Pour les équipes

Répondez à chaque question à partir du seul corpus. Une réponse désigne un document, en cite un passage, et peut y ajouter une réponse courte. Placez votre meilleure réponse en premier. Si le corpus ne contient pas de réponse, indiquez NIL.

- **Factuelle** : une personne, un lieu, une date, une quantité, etc., et rien de plus.
- **Définition** : les mots qui disent de qui ou de quoi il s’agit.
- **Oui/non** : oui ou non, avec le passage qui le prouve.
- **Liste** : un élément par réponse. Un élément donné deux fois ne compte qu’une fois.

# Pour les juges

Est vrai ce que dit le document cité, à sa date. Pour une réponse courte, retenez la première étiquette qui convient :

1. **Incorrect** : elle ne répond pas à la question.
2. **Non justifié** : elle est juste, mais son document ne le montre pas.
3. **Inexact** : son document la justifie, mais elle en dit trop ou trop peu.
4. **Correct** : elle est juste, exacte et justifiée par son document.

Un passage est correct s’il contient une bonne réponse que son document justifie, et incorrect sinon.

Le corrigé est une aide, et peut être incomplet. Pour une liste, rangez dans une même classe les éléments qui désignent la même chose.
`,
};

const MEDICAL_GUIDELINES: Localized = {
  en: `
# Medical questions

A medical term and its everyday name are the same answer. A dose or a measurement without its unit is inexact. Judge by the document, even where practice has changed since.
`,
  fr: `
# Questions médicales

Un terme médical et son nom courant sont une même réponse. Une dose ou une mesure sans son unité est inexacte. Jugez d’après le document, même si la pratique a changé depuis.
`,
};

/** The two tasks of EQueR, whose rules are the defaults. Passages are judged once a task has its corpus. */
export function equerTasks(language: Language): TaskSettings[] {
  const general = blankTask('general', { en: 'General task', fr: 'Tâche générale' }[language], 0);
  const medical = blankTask('medical', { en: 'Medical task', fr: 'Tâche médicale' }[language], 1);
  return [
    { ...general, guidelines: GUIDELINES[language], targetMix: { factual: 407, list: 31, definition: 32, yesno: 30 } },
    {
      ...medical,
      guidelines: GUIDELINES[language] + MEDICAL_GUIDELINES[language],
      // EQueR's 200 medical questions, shared out in the proportions of the general task.
      targetMix: { factual: 163, list: 12, definition: 13, yesno: 12 },
      rules: { ...medical.rules, judging: { ...medical.rules.judging, specialists: 1 } },
    },
  ];
}
