import type { Contributions } from '../../campaigns/slots';
import { canSample, SampleSettings } from './SampleSettings';

export default {
  modelCards: [{ order: 400, when: canSample, Component: SampleSettings }],
} satisfies Contributions;
