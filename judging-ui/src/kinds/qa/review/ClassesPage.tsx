import { Alert, Group, Stack, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState, ErrorAlert, Hint, QueryBoundary } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import {
  classesSeen,
  classGroups,
  classOf,
  companions,
  copiesOf,
  countClasses,
  freshName,
  moveTo,
  restoring,
  withFollowers,
} from './classes';
import { ShortcutButton } from '../../../judging/adjudication/ShortcutButton';
import { CitedDocuments, ItemList, ItemRow, QuestionHeading, textOf } from './parts';
import { type Decision, useDecide, useQuestionView } from '../../../judging/adjudication/queries';
import type { Item, QuestionView } from './question-view';
import classes from './review.module.css';
import { moves, useShortcuts } from '../../../judging/adjudication/use-shortcuts';

type Action = 'merge' | 'move' | 'split' | 'part' | 'undo';

export function ClassesPage({ question }: { question: string }): ReactElement {
  return (
    <QueryBoundary query={useQuestionView<QuestionView>(question)}>
      {(view) => (
        <Stack gap="sm">
          <QuestionHeading view={view} page="classes" />
          <Classes view={view} />
        </Stack>
      )}
    </QueryBoundary>
  );
}

function Classes({ view }: { view: QuestionView }): ReactElement {
  const { t } = useTranslation('qa');
  const { rules } = useTask().task;
  const groups = classGroups(view.items);
  const rows = groups.flatMap(({ items }) => items);
  const [cursor, setCursor] = useState<string>();
  /** What waits for the class that it will join. */
  const [held, setHeld] = useState<{ name: string; items: Item[] } | null>(null);
  const [undos, setUndos] = useState<Decision[][]>([]);
  const decide = useDecide<QuestionView>(view.question.id);
  const item = rows.find(({ id }) => id === cursor) ?? rows[0];
  useShortcuts(moves((by) => item && setCursor((rows[rows.indexOf(item) + by] ?? item).id)));
  if (!item) return <EmptyState title={t('grouping.none')} />;

  const name = classOf(item);
  const members = rows.filter((other) => classOf(other) === name);
  const followers = withFollowers(item, view.items);
  const busy = decide.isPending;
  const put = (items: Item[], into: string): void => {
    setCursor(item.id);
    const seen = classesSeen(view.items);
    const decisions = moveTo(into, items).map((decision) => ({ ...decision, seen }));
    decide.mutate(decisions, {
      onSuccess() {
        setHeld(null);
        setUndos([...undos, restoring(items)]);
      },
    });
  };
  const undo = (): void => decide.mutate(undos.at(-1) ?? [], { onSuccess: () => setUndos(undos.slice(0, -1)) });
  const canJoin = held !== null && name !== null && held.items.every((one) => classOf(one) !== name);
  const canSplit = name === null || followers.length !== members.length;
  const hasCopies = name !== null && copiesOf(item, view.items).length > 0;
  const { expectedCount: expected } = view.question;
  const counts: string[] = rules.units.map((unit) => t(`grouping.${unit}`, { count: countClasses(view.items, unit) }));
  if (expected !== null) counts.push(t('grouping.expected', { count: expected }));
  const button = (shortcut: string, action: Action, isPossible: boolean, run: () => void): ReactElement => (
    <ShortcutButton shortcut={shortcut} disabled={busy || !isPossible} onClick={run}>
      {t(`grouping.${action}`)}
    </ShortcutButton>
  );

  return (
    <div className={classes.columns} aria-busy={busy}>
      <Stack gap="xs">
        <Text fw={600} role="status">
          {counts.join(' · ')}
        </Text>
        <ItemList current={item}>
          {groups.map((group) => (
            <div key={group.name} role="group" aria-label={group.name ?? t('grouping.conflicts')}>
              <Text fw={700} px={14} pt={6} aria-hidden>
                {group.name === null ? t('grouping.conflicts') : t('grouping.named', { name: group.name })}
              </Text>
              {group.items.map((one) => (
                <ItemRow key={one.id} item={one} selected={one === item} onSelect={() => setCursor(one.id)}>
                  {one.dispute && <Groupings item={one} view={view} />}
                </ItemRow>
              ))}
            </div>
          ))}
        </ItemList>
        <ErrorAlert error={decide.error} />
        {held ? (
          <>
            <Alert py={6}>{t('grouping.holding', { name: held.name })}</Alert>
            <Group gap={6}>
              <ShortcutButton
                shortcut="Enter"
                variant="filled"
                disabled={busy || !canJoin}
                onClick={() => name !== null && put(held.items, name)}
              >
                {t('grouping.join')}
              </ShortcutButton>
              <ShortcutButton shortcut="Escape" onClick={() => setHeld(null)}>
                {t('grouping.cancel')}
              </ShortcutButton>
            </Group>
          </>
        ) : (
          <Group gap={6}>
            {button('M', 'merge', name !== null, () => setHeld({ name: name ?? '', items: members }))}
            {button('C', 'move', true, () => setHeld({ name: textOf(item), items: followers }))}
            {button('S', 'split', canSplit, () => put(followers, freshName(item, view.items, followers)))}
            {hasCopies &&
              button('P', 'part', true, () => put(withFollowers(item, view.items, []), freshName(item, view.items)))}
            {button('Backspace', 'undo', undos.length > 0, undo)}
          </Group>
        )}
        <Hint size="xs">
          {t('moving')} {t('grouping.followers')}
        </Hint>
      </Stack>
      <CitedDocuments view={view} items={[item]} />
    </div>
  );
}

function Groupings({ item, view }: { item: Item; view: QuestionView }): ReactElement[] {
  const { t } = useTranslation(['qa', 'adjudication']);
  const classed = item.labels.filter((label) => label.class !== null || label.label === item.unplaced);
  return classed.map(({ seat }) => {
    const others = [...new Set(companions(item, seat, view.items).map(textOf))].join(', ');
    return (
      <Text key={seat} size="sm">
        {t('adjudication:judge', { seat })} {others ? t('grouping.with', { others }) : t('grouping.alone')}
      </Text>
    );
  });
}
