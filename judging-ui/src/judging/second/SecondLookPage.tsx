import { Alert, Group, Stack, Text } from '@mantine/core';
import { CircleCheckIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { EmptyState, ErrorAlert, Hint, QueryBoundary, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { TaskLabel } from '../../kinds/TaskLabel';
import { ADJUDICATION, STEADY, useCheck } from '../adjudication/queries';
import { ShortcutButton } from '../adjudication/ShortcutButton';

type SecondLook = Schemas['SecondLook'];
type Line = SecondLook['items'][number];

export function SecondLookPage(): ReactElement {
  const query = useGet(`${ADJUDICATION}/second-look`, { path: useTask().path }, STEADY);
  return <QueryBoundary query={query}>{(list) => <Looking key={query.dataUpdatedAt} list={list} />}</QueryBoundary>;
}

/** The place of the first open line from `from` on, or else before it. Past the end if none is open. */
function nextOpen(lines: readonly Line[], from: number): number {
  const open = lines.flatMap(({ outcome }, place) => (outcome === 'open' ? place : []));
  return open.find((place) => place >= from) ?? open[0] ?? lines.length;
}

function Looking({ list }: { list: SecondLook }): ReactElement {
  const { t } = useTranslation(['second', 'adjudication']);
  const [lines, setLines] = useState(list.items);
  const [index, setIndex] = useState(nextOpen(lines, 0));
  const check = useCheck();
  const form = formOf(useTask().task);
  const current = lines[index];
  if (lines.length === 0) return <EmptyState title={t('look.none')} />;

  // The page stays on the item, to show what the model said.
  const record = (outcome: Line['outcome']): void => {
    const decided = { outcome, decidedByMe: outcome !== 'open' };
    setLines((all) => all.map((one) => (one.id === current?.id ? { ...one, ...decided } : one)));
  };
  const canConfirm = current && current.outcome !== 'overruled' && !current.decidedByMe && !check.isPending;
  const confirm = (): void => {
    if (canConfirm) check.mutate({ check: current.check, checked: true }, { onSuccess: () => record('confirmed') });
  };
  const goOn = (): void => setIndex(index + 1 < lines.length ? index + 1 : nextOpen(lines, 0));
  const count = (outcome: Line['outcome']): number => lines.filter((one) => one.outcome === outcome).length;
  const tally = { open: count('open'), confirmed: count('confirmed'), overruled: count('overruled') };
  const previous = (
    <ShortcutButton
      onlyReads
      shortcut="P"
      disabled={index === 0 || check.isPending}
      onClick={() => setIndex(index - 1)}
    >
      {t('adjudication:previous')}
    </ShortcutButton>
  );

  return (
    <Stack>
      <Hint maw="95ch">
        {t('look.help')} {list.total > lines.length && t('look.more', { shown: lines.length, total: list.total })}
      </Hint>
      <Text fw={600} role="status">
        {t('adjudication:sample.tally', tally)}
      </Text>
      <ErrorAlert error={check.error} />
      {current ? (
        <form.Review
          key={current.id}
          question={current.question}
          only={[current.id]}
          onSameLabel={confirm}
          onDecided={(label) => record(label === current.verdict ? 'open' : 'overruled')}
        >
          <ShortcutButton shortcut="V" variant="filled" disabled={!canConfirm} onClick={confirm}>
            {t('adjudication:sample.confirm')}
          </ShortcutButton>
          {previous}
          <ShortcutButton onlyReads shortcut="N" disabled={check.isPending} onClick={goOn}>
            {t('adjudication:next')}
          </ShortcutButton>
          {current.decidedByMe && <Opinion line={current} />}
        </form.Review>
      ) : (
        <EmptyState icon={CircleCheckIcon} title={t('look.done')} action={previous} />
      )}
    </Stack>
  );
}

function Opinion({ line }: { line: Line }): ReactElement {
  const { t } = useTranslation('second');
  const path = { ...useTask().path, item: line.id };
  return (
    <Alert role="status" w="100%" mt="xs">
      <QueryBoundary query={useGet(`${ADJUDICATION}/second-look/{item}`, { path }, STEADY)}>
        {({ model, label, scale, reason }) => (
          <Stack gap={4}>
            <Group gap={6}>
              {t('look.said', { model })} <TaskLabel label={label} scale={scale} strong />
              {t(label === line.verdict ? 'look.same' : 'look.other')}
            </Group>
            {reason === null ? t('look.noReason') : <q style={{ overflowWrap: 'anywhere' }}>{reason}</q>}
          </Stack>
        )}
      </QueryBoundary>
    </Alert>
  );
}
