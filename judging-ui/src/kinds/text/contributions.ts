import type { Contributions } from '../../campaigns/slots';
import { Conditions } from './Conditions';

export default {
  questionFileCards: [{ order: 100, when: ({ kind }) => kind === 'text', Component: Conditions }],
} satisfies Contributions;
