import type { Contributions } from '../campaigns/slots';
import { ModelListCard } from './ModelListCard';
import { ModelsLink } from './ModelsPage';
import { ReportCard } from './report/ReportCard';

export default {
  judgingCards: [{ order: 900, roles: ['organizer'], Component: ModelsLink }],
  modelCards: [
    { order: 100, Component: ModelListCard },
    { order: 300, Component: ReportCard },
  ],
} satisfies Contributions;
