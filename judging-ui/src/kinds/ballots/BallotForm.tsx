import { Alert, Button, Group, Text } from '@mantine/core';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint } from '../../base/ui';
import { TextDialog } from '../../judging/screen/TextDialog';
import { isScreenCommand, SCREEN_BINDINGS, type ScreenCommand } from '../../judging/logic/keymap';
import { SECOND_PRESS_MS } from '../../judging/logic/pace';
import type { Note } from '../../judging/logic/question-view';
import { ActionButtons } from '../../judging/screen/ActionButtons';
import { takeNoFocus } from '../../judging/screen/KeyButton';
import { type QuestionFormProps, useQuestionForm } from '../../judging/screen/use-question-form';
import { useKeys } from '../../judging/screen/use-keys';
import { useLeaseRenewal } from '../../judging/screen/use-lease-renewal';
import type { Press } from '../../judging/screen/use-undo-history';
import { answersTo, type BallotItem, choicesIn, labelOf, scalesOf, type Vote } from './ballot';
import classes from './ballots.module.css';
import { BallotView, SendButton } from './BallotView';
import { useDraftStore } from './draft';
import { BallotPager, Opinions } from './parts';
import { FORM_BINDINGS, type FormCommand, keyReader, useFilling } from './use-filling';

const LONGEST_VOTE_MS = 3_600_000;

const readKey = keyReader<FormCommand | ScreenCommand>({
  ...SCREEN_BINDINGS,
  ...FORM_BINDINGS,
  N: { type: 'field', by: 1 },
  P: { type: 'field', by: -1 },
});

/** A question's ballots, one at a time. */
export function BallotForm(props: QuestionFormProps<BallotItem>): ReactElement {
  const { t } = useTranslation('ballots');
  const { view, work, history } = props;
  const [ballots, setBallots] = useState(() => {
    const unsettled = view.items.filter(({ locked }) => !locked);
    // Of a verdict, only the answers can be sent again.
    const asVote = ({ answers, comment, referred }: Vote): Vote => ({ answers, comment, referred });
    return unsettled.map((item) => ({ ...item, choice: item.choice && asVote(item.choice) }));
  });
  const [shownId, setShownId] = useState(work.startRow ?? ballots.find(({ choice }) => !choice)?.id);
  // An undo shows its ballot afresh, even the one that is on the screen.
  const [undos, setUndos] = useState(0);
  const ballot = ballots.find(({ id }) => id === shownId) ?? ballots[0];
  const open = ballots.map(({ choice }) => !choice);
  const question = view.question.id;

  useLeaseRenewal(work, question, open.includes(true));

  if (!ballot) {
    return (
      <Group justify="center" mt="xl">
        <Text>{t('gone')}</Text>
        <Button onClick={() => work.next(question)}>{t('next')}</Button>
      </Group>
    );
  }

  const withChoice = (id: string | undefined, choice: Vote | null): BallotItem[] =>
    ballots.map((one) => (one.id === id ? { ...one, choice } : one));

  const vote = (choice: Vote, milliseconds: number): boolean => {
    const press = { place: { question, row: ballot.id }, reverse: [{ item: ballot, choice: ballot.choice }] };
    history.save(press, [{ item: ballot, choice }], milliseconds);
    const after = withChoice(ballot.id, choice);
    const next = after.find((one) => !one.choice);
    setBallots(after);
    if (next) setShownId(next.id);
    return !next;
  };

  function showUndone({ place, reverse }: Press<BallotItem>): void {
    setBallots(withChoice(place.row, reverse[0]?.choice ?? null));
    setShownId(place.row);
    setUndos(undos + 1);
  }

  return (
    <OneBallot
      key={`${ballot.id} ${undos}`}
      screen={props}
      ballot={ballot}
      isComplete={!open.includes(true)}
      pager={
        <BallotPager open={open} current={ballots.indexOf(ballot)} onChoose={(at) => setShownId(ballots[at]?.id)} />
      }
      onVote={vote}
      onUndone={showUndone}
    />
  );
}

interface Props {
  screen: QuestionFormProps<BallotItem>;
  ballot: BallotItem;
  isComplete: boolean;
  pager: ReactNode;
  /** Returns whether every ballot of the question now has a vote. */
  onVote: (vote: Vote, milliseconds: number) => boolean;
  onUndone: (press: Press<BallotItem>) => void;
}

function OneBallot({ screen, ballot, isComplete, pager, onVote, onUndone }: Props): ReactElement {
  const { t } = useTranslation('ballots');
  const { work, readOnly, view, history } = screen;
  const store = useDraftStore(work.role, ballot);
  const [note, setNote] = useState<Note>({ comment: store.draft.comment, referred: store.draft.referred });
  const [asksReason, setAsksReason] = useState(false);
  const [shownAt] = useState(() => performance.now());
  const [touched, setTouched] = useState(false);
  const area = useRef<HTMLDivElement>(null);

  function annotate(change: Note): void {
    store.change(change);
    setNote({ ...note, ...change });
  }

  const form = useQuestionForm(screen, {
    isComplete,
    comment: note.comment,
    onComment: (comment) => annotate({ comment: comment || null }),
    onRefer: () => annotate({ referred: !note.referred }),
    onUndone,
  });

  function save(vote: Vote): void {
    const { milliseconds } = store.change({});
    const isLast = onVote(vote, Math.min(milliseconds, LONGEST_VOTE_MS));
    store.markSent();
    if (isLast) form.finish();
  }

  const filling = useFilling(ballot.fields, {
    initial: store.draft.choices,
    closed: readOnly || form.leaving,
    onChange(choices) {
      store.change({ choices });
      setTouched(true);
    },
    onSend(answers) {
      const overrules = !!ballot.standing && ballot.standing !== labelOf({ answers }, scalesOf(ballot));
      if (overrules && !note.comment) setAsksReason(true);
      else save({ answers, ...note });
    },
  });

  function run(command: FormCommand | ScreenCommand): void {
    // A second Enter on the ballot before must not send this one unread.
    const isSlip = command.type === 'send' && !touched && performance.now() - shownAt < SECOND_PRESS_MS;
    if (form.leaving || isSlip) return;
    if (isScreenCommand(command)) form.run(command);
    else filling.run(command);
  }
  useKeys(form.takesKeys && !asksReason, readKey, run);
  // A dialog gives the focus back to where it was, and on its button Enter would open it again in place of saving.
  useLayoutEffect(() => {
    if (!screen.keysEnabled) area.current?.focus({ preventScroll: true });
  }, [screen.keysEnabled]);

  const saved = ballot.choice;
  const textOf = ({ answers, comment, referred }: Vote): string =>
    JSON.stringify([answersTo(ballot.fields, choicesIn({ answers })), comment ?? null, !!referred]);
  const hasUnsavedChange = saved !== null && textOf(saved) !== textOf({ answers: filling.answers, ...note });

  function showSaved(): void {
    filling.reset(choicesIn(saved));
    annotate({ comment: saved?.comment, referred: saved?.referred });
  }

  function leave(): void {
    store.forget();
    run({ type: 'next-question' });
  }

  const released = Object.entries(view.question.fields ?? {});
  const facts = [...released.map(([name, body]) => ({ title: { en: name, fr: name }, body })), ...ballot.facts];
  const aboveFields = (
    <>
      {pager}
      {ballot.opinions.length > 0 && <Opinions ballot={ballot} votes={ballot.opinions} />}
    </>
  );
  return (
    <div ref={area} tabIndex={-1} className={classes.voting} data-question={view.question.id} aria-busy={form.leaving}>
      <BallotView
        ballot={{ ...ballot, facts }}
        store={store}
        filling={filling}
        aboveFields={aboveFields}
        prompt={view.question.text}
      >
        {note.comment && (
          <Text component="q" size="sm">
            {note.comment}
          </Text>
        )}
        {readOnly && (
          <Alert color="gray" p="xs">
            {t('closed')}
          </Alert>
        )}
        {hasUnsavedChange && (
          <Alert color="yellow" p="xs" flex="none">
            <Text size="sm">{t('unsavedChange')}</Text>
            <Button variant="default" size="compact-sm" mt={4} onClick={showSaved}>
              {t('showSaved')}
            </Button>
          </Alert>
        )}
        <Group gap="xs">
          <SendButton filling={filling}>{t(saved ? 'change' : 'save')}</SendButton>
          {(saved || work.role === 'adjudicator') && (
            <Button variant="subtle" onClick={leave}>
              {t(hasUnsavedChange ? 'discard' : 'leave')}
            </Button>
          )}
        </Group>
        <Hint size="xs">{t('keys')}</Hint>
      </BallotView>
      {!readOnly && (
        <div onMouseDown={takeNoFocus}>
          <ActionButtons extras={form.extras} canUndo={history.canUndo} referred={!!note.referred} onCommand={run} />
        </div>
      )}
      {form.dialog}
      {asksReason && (
        <TextDialog
          purpose="overrule"
          label={labelOf(filling, scalesOf(ballot))}
          onSubmit={(comment) => save({ answers: filling.answers, comment })}
          onClose={() => setAsksReason(false)}
        />
      )}
    </div>
  );
}
