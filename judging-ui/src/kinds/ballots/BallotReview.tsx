import { Group, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ShortcutButton } from '../../judging/adjudication/ShortcutButton';
import { useDecide, useQuestionView } from '../../judging/adjudication/queries';
import { TextDialog } from '../../judging/screen/TextDialog';
import type { Schemas } from '../../base/api/schemas';
import { ErrorAlert, QueryBoundary, useArchived } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';
import { useKeys } from '../../judging/screen/use-keys';
import type { ReviewProps } from '../item-form';
import { choicesIn, labelOf, scalesOf, type Vote } from './ballot';
import { BallotView, SendButton } from './BallotView';
import { BallotPager, Opinions, VoteLabel } from './parts';
import { FORM_BINDINGS, keyReader, useFilling } from './use-filling';

type QuestionView = Schemas['BallotAdjudicatorView'];

/** A question's judged ballots, to decide or overrule. */
export function BallotReview(props: ReviewProps): ReactElement {
  const { t } = useTranslation('adjudication');
  const { language } = useCampaign();
  const [shownId, setShownId] = useState<string>();
  return (
    <QueryBoundary query={useQuestionView<QuestionView>(props.question)}>
      {({ question, items }) => {
        const ballots = items.filter(({ id }) => props.only?.includes(id) ?? true);
        const ballot = ballots.find(({ id }) => id === shownId) ?? ballots.find(({ dispute }) => dispute) ?? ballots[0];
        if (!ballot) return <Text>{t('gone')}</Text>;
        const pager = (
          <BallotPager
            open={ballots.map(({ verdict }) => !verdict)}
            current={ballots.indexOf(ballot)}
            onChoose={(place) => setShownId(ballots[place]?.id)}
          />
        );
        return (
          <Stack gap="sm" data-review={question.id}>
            <Title order={2} lang={language}>
              {question.id} · {question.text}
            </Title>
            <Ruling key={ballot.id} {...props} ballot={ballot} pager={pager} onSend={() => setShownId(ballot.id)} />
          </Stack>
        );
      }}
    </QueryBoundary>
  );
}

interface Props extends ReviewProps {
  ballot: QuestionView['items'][number];
  pager: ReactNode;
  onSend: () => void;
}

function Ruling({ question, ballot, pager, onSend, onDecided, onSameLabel, children }: Props): ReactElement {
  const { t } = useTranslation(['ballots', 'adjudication']);
  const [asksReason, setAsksReason] = useState(false);
  const [touched, setTouched] = useState(false);
  const decide = useDecide<QuestionView>(question);
  const scales = scalesOf(ballot);
  const verdict = ballot.verdict && labelOf(ballot.verdict, scales);

  const filling = useFilling(ballot.fields, {
    initial: choicesIn(ballot.verdict),
    closed: useArchived() || decide.isPending || asksReason,
    onChange: () => setTouched(true),
    onSend(answers) {
      const label = labelOf({ answers }, scales);
      // The form opens on the verdict, which a second Enter must not confirm unread.
      if (label === verdict) return touched ? onSameLabel?.() : undefined;
      if ((ballot.standing ?? label) !== label) setAsksReason(true);
      else send(answers);
    },
  });
  useKeys(true, keyReader(FORM_BINDINGS), filling.run);

  function send(answers: Vote['answers'] | null, comment?: string): void {
    onSend();
    decide.mutate([{ item: ballot.id, answers, comment }], {
      onSuccess(view) {
        const after = view?.items.find(({ id }) => id === ballot.id)?.verdict ?? null;
        setAsksReason(false);
        filling.reset(choicesIn(after));
        onDecided?.(after ? labelOf(after, scales) : undefined);
      },
    });
  }

  const aboveFields = (
    <>
      {pager}
      <Opinions ballot={ballot} votes={ballot.labels} />
      <Text size="sm" role="status">
        {verdict ? t('verdict') : t(`adjudication:disputes.${ballot.dispute ?? 'label'}`)}{' '}
        {verdict && <VoteLabel label={verdict} strong />} {ballot.reason && <q>{ballot.reason}</q>}
      </Text>
    </>
  );
  return (
    <BallotView ballot={ballot} filling={filling} aboveFields={aboveFields}>
      {!asksReason && <ErrorAlert error={decide.error} />}
      <Group gap={6}>
        <SendButton filling={filling}>{t('decide')}</SendButton>
        {children}
        {ballot.decidedByMe && (
          <ShortcutButton shortcut="Backspace" disabled={filling.closed} onClick={() => send(null)}>
            {t('adjudication:undo')}
          </ShortcutButton>
        )}
      </Group>
      {asksReason && (
        <TextDialog
          purpose="overrule"
          label={labelOf(filling, scales)}
          action={decide}
          onSubmit={(reason) => send(filling.answers, reason)}
          onClose={() => setAsksReason(false)}
        />
      )}
    </BallotView>
  );
}
