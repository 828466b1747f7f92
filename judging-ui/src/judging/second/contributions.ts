import i18next from 'i18next';
import { hasVerdicts } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { SecondLookPage } from './SecondLookPage';
import { SecondRulesCard } from './SecondRulesCard';

export default {
  taskTabs: [
    {
      path: 'second-look',
      order: 340,
      roles: ['adjudicator'],
      when: (task) => task.mayAdjudicate && task.rules.judging.secondLook !== undefined,
      label: () => i18next.t('second:look.tab'),
      Component: SecondLookPage,
    },
  ],
  modelCards: [{ order: 500, when: hasVerdicts, Component: SecondRulesCard }],
} satisfies Contributions;
