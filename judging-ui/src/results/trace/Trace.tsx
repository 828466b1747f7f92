import { Spoiler, Text } from '@mantine/core';
import { type ReactElement, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { STEP_TITLES } from '../../../../src/evaluation/step-titles';
import { type Step, stepsIn } from '../../../../src/evaluation/trace';
import { Hint, PageLink, usePages } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';
import { corpusPage } from '../../corpus/queries';
import { useWords } from '../../kinds/queries';
import classes from './trace.module.css';

/** About six lines. */
const FOLDED_HEIGHT = 126;

/** How a system came to its answer. The steps are drawn only once it is opened, since a page has fifty traces. */
export function Trace({ task, cell }: { task: string; cell: string }): ReactElement {
  const { t } = useTranslation('trace');
  const [isOpen, setIsOpen] = useState(false);
  const steps = useMemo(() => stepsIn(cell).map((step, place) => ({ step, number: place + 1 })), [cell]);
  const { shown, pager } = usePages(steps);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <Text component="summary" size="sm" className={classes.summary}>
        {t('steps', { count: steps.length })}
      </Text>
      {isOpen && (
        <ol className={classes.steps}>
          {shown.map(({ step, number }) => (
            <Line key={number} task={task} step={step} number={number} />
          ))}
        </ol>
      )}
      {isOpen && pager}
    </details>
  );
}

function Line({ task, step, number }: { task: string; step: Step; number: number }): ReactElement {
  const { t } = useTranslation('trace');
  const say = useWords();
  const campaign = useCampaign();
  const { kind, text, document, score } = step;
  const hasCorpus = campaign.tasks.find(({ id }) => id === task)?.hasCorpus;
  const source = document && hasCorpus && (
    <PageLink to={corpusPage({ campaign: campaign.id, task }, { document })} inherit underline="always">
      {document}
    </PageLink>
  );
  return (
    <li className={classes.step} data-kind={kind}>
      <Text size="sm" fw={600}>
        <Text span inherit c="dimmed" fw={400}>
          {number}.
        </Text>{' '}
        {say(STEP_TITLES[kind])}
      </Text>
      <div>
        {(document !== undefined || score !== undefined) && (
          <Hint size="xs">
            {source || document}
            {document && score !== undefined && ' · '}
            {score !== undefined && t('score', { score })}
          </Hint>
        )}
        <Spoiler maxHeight={FOLDED_HEIGHT} fz="xs" showLabel={t('more')} hideLabel={t('less')}>
          <Text size="sm" lang={campaign.language} className={classes.text}>
            {text}
          </Text>
        </Spoiler>
      </div>
    </li>
  );
}
