import type { ReactElement } from 'react';
import { registry } from '../campaigns/registry';
import { useTask } from '../campaigns/scope';
import { isOffered } from '../campaigns/slots';

/** The cards that other features add to the Runs tab. */
export default function ContributedCards(): ReactElement[] {
  const { task } = useTask();
  return registry.runCards.filter((card) => isOffered(card, task)).map(({ Component }, at) => <Component key={at} />);
}
