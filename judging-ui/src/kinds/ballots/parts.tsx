import { Button, Divider, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useCampaign } from '../../campaigns/scope';
import { KeyLine } from '../../judging/screen/KeyLine';
import type { ContestedProps, EvidenceProps } from '../item-form';
import { useWords } from '../queries';
import { useTitles } from '../scales';
import { type Ballot, labelOf, scalesOf, type Vote } from './ballot';
import classes from './ballots.module.css';
import { BallotTexts } from './BallotView';

export function VoteLabel({ label, scale, strong }: { label: string; scale?: string; strong?: boolean }): ReactElement {
  return (
    <span className={classes.label} data-strong={strong}>
      {useTitles().ofLabel(label, scale)}
    </span>
  );
}

/** The judges' choices, for the adjudicator. */
export function Opinions({ ballot, votes }: { ballot: Ballot; votes: (Vote & { seat?: number })[] }): ReactElement {
  const { t } = useTranslation('adjudication');
  return (
    <Stack gap={4} fz="sm" style={{ overflowWrap: 'anywhere' }}>
      {votes.map((vote, place) => (
        <div key={place}>
          {t('judge', { seat: vote.seat ?? place + 1 })} <VoteLabel label={labelOf(vote, scalesOf(ballot))} />{' '}
          {vote.referred && t('referred')} {vote.comment && <q>{vote.comment}</q>}
        </div>
      ))}
      <Divider />
    </Stack>
  );
}

interface PagerProps {
  /** For each ballot of the question, whether it still needs a choice. */
  open: boolean[];
  current: number;
  onChoose: (place: number) => void;
}

export function BallotPager({ open, current, onChoose }: PagerProps): ReactElement | null {
  const { t } = useTranslation('ballots');
  if (open.length < 2) return null;
  return (
    <Group gap={4}>
      <Text size="sm" mr={4}>
        {t('position', { n: current + 1, total: open.length })}
      </Text>
      {open.map((isOpen, place) => (
        <Button
          key={place}
          size="compact-xs"
          variant={place === current ? 'filled' : 'default'}
          aria-current={place === current}
          aria-label={t(isOpen ? 'openBallot' : 'doneBallot', { n: place + 1 })}
          onClick={() => onChoose(place)}
        >
          {isOpen ? place + 1 : `${place + 1} ✓`}
        </Button>
      ))}
    </Group>
  );
}

export function Evidence({ items }: EvidenceProps<Ballot>): ReactElement {
  return <div className={classes.evidence}>{items[0] && <BallotTexts ballot={items[0]} />}</div>;
}

/** A long text scrolls in its place. */
export function Excerpt({ item }: { item: Ballot }): ReactElement {
  const say = useWords();
  return (
    <Stack gap={6} mt={4}>
      {[...item.facts, ...item.texts].map(({ title, body }, place) => (
        <Text key={place} size="sm" mah={160} tabIndex={0} style={{ whiteSpace: 'pre-wrap', overflowY: 'auto' }}>
          <b>{say(title)}</b> · {body}
        </Text>
      ))}
    </Stack>
  );
}

export function Contested({ response, children }: ContestedProps): ReactElement {
  return (
    <Group gap="xs">
      <Text fw={700} lineClamp={3} lang={useCampaign().language}>
        {response.answer}
      </Text>
      {children}
    </Group>
  );
}

export function KeyHelp(): ReactElement {
  const { t } = useTranslation(['ballots', 'judging']);
  return (
    <>
      <KeyLine keys={['1–9', 'N', 'P']}>{t('keys')}</KeyLine>
      <KeyLine keys={[t('judging:keys.enter')]}>{t('save')}</KeyLine>
    </>
  );
}
