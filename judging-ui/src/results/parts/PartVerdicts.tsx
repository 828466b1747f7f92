import { Badge, Group, Stack, Text } from '@mantine/core';
import { CheckIcon, CircleDashedIcon, EqualApproximatelyIcon, XIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { groupBy } from '../../../../src/evaluation/collections';
import { Hint } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { scalesIn, useTitles } from '../../kinds/scales';
import { TaskLabel } from '../../kinds/TaskLabel';
import { firstOnEachSpan } from './MarkedAnswer';
import classes from './parts.module.css';
import { type Part, worthOf } from './worth';

const TICKS = { best: CheckIcon, between: EqualApproximatelyIcon, worst: XIcon, unjudged: CircleDashedIcon };

interface Props {
  parts: readonly Part[];
  /** The part's button to contest it. `name` tells it from the others. */
  actionOf: (part: Part, name: string) => ReactNode;
  groundsOf: (part: Part) => ReactNode;
}

/** The verdicts on the parts of one response, scale by scale. */
export function PartVerdicts({ parts, actionOf, groundsOf }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { campaign, task } = useTask();
  const titles = useTitles();
  const starts = firstOnEachSpan(parts).map(({ span }) => span.start);

  function nameOf({ span, statement, document, scale }: Part): string {
    if (span && document !== null) return t('answers.citation', { n: starts.indexOf(span.start) + 1, document });
    return statement ?? titles.ofScale(scale);
  }

  function rowOf(part: Part): ReactElement {
    const { id, label, scale, statement, minor, evidence } = part;
    const worth = worthOf(part, scalesIn(task));
    const Tick = TICKS[worth];
    return (
      <div key={id} className={classes.part}>
        {/* A tick says that a statement holds. On a scale of ratings, it would make 4.5 out of 5 look doubtful. */}
        {statement === null ? (
          <span />
        ) : (
          <Tick size={16} strokeWidth={2.5} className={classes.tick} data-worth={worth} aria-hidden />
        )}
        <div lang={statement === null ? undefined : campaign.language}>
          {nameOf(part)}{' '}
          {minor && (
            <Hint span size="xs">
              {t('answers.minor')}
            </Hint>
          )}
          {evidence && (
            <Hint size="xs">
              <q>{evidence}</q>
            </Hint>
          )}
        </div>
        <Group gap={6} justify="flex-end">
          {label === null ? (
            <Badge color="gray">{t('answers.noVerdict')}</Badge>
          ) : (
            <TaskLabel label={label} scale={scale} />
          )}
          {actionOf(part, nameOf(part))}
        </Group>
        <div className={classes.grounds}>{groundsOf(part)}</div>
      </div>
    );
  }

  if (parts.length === 0) return <Hint size="xs">{t('answers.notAsked')}</Hint>;
  // A part with no statement is named by its scale, and needs no heading.
  const groups = groupBy(parts, ({ scale, statement }) => (statement === null ? '' : scale));
  return (
    <Stack gap="xs">
      {[...groups].map(([scale, own]) => (
        <div key={scale}>
          {scale && (
            <Text size="xs" fw={700}>
              {titles.ofScale(scale)}
            </Text>
          )}
          {own.map(rowOf)}
        </div>
      ))}
    </Stack>
  );
}
