import { Group, Stack, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Label } from '../../../../../src/evaluation/model';
import { ErrorAlert, Hint, QueryBoundary } from '../../../base/ui';
import { ClassDialog } from './ClassDialog';
import { classesSeen, inheritedClass } from './classes';
import { ShortcutButton } from '../../../judging/adjudication/ShortcutButton';
import type { ReviewProps } from '../../item-form';
import { LabelKeys } from './LabelKeys';
import { CitedDocuments, ItemList, ItemRow, Opinions, QuestionHeading, textOf } from './parts';
import { useDecide, useQuestionView } from '../../../judging/adjudication/queries';
import type { QuestionView } from './question-view';
import { TextDialog } from '../../../judging/screen/TextDialog';
import classes from './review.module.css';
import { moves, useShortcuts } from '../../../judging/adjudication/use-shortcuts';

/** Items with their labels and their document, to decide or overrule by keyboard. */
export function Review(props: ReviewProps): ReactElement {
  return (
    <QueryBoundary query={useQuestionView<QuestionView>(props.question)}>
      {(view) => <QuestionForm {...props} view={view} />}
    </QueryBoundary>
  );
}

function QuestionForm(props: ReviewProps & { view: QuestionView }): ReactElement {
  const { view, question, only, onDecided, onSameLabel, children } = props;
  const { t } = useTranslation(['qa', 'adjudication']);
  const items = only?.flatMap((id) => view.items.find((item) => item.id === id) ?? []) ?? view.items;
  const [cursor, setCursor] = useState(items.find(({ dispute }) => dispute)?.id);
  const [overruling, setOverruling] = useState<Label | null>(null);
  const [placing, setPlacing] = useState(false);
  const decide = useDecide<QuestionView>(question);
  const item = items.find(({ id }) => id === cursor) ?? items[0];
  const index = item ? items.indexOf(item) : 0;
  const busy = decide.isPending || overruling !== null || placing;
  useShortcuts(busy ? {} : moves((by) => setCursor((items[index + by] ?? item)?.id)));
  if (!item) return <Text>{t('adjudication:gone')}</Text>;

  const send = (label: Label | null, comment?: string, name = inheritedClass(item, view.items)): void => {
    decide.mutate([{ item: item.id, label, comment, class: name, seen: classesSeen(view.items) }], {
      onSuccess(after) {
        const decided = after?.items.find(({ id }) => id === item.id) ?? item;
        const needsClass = label !== null && decided.unplaced !== null;
        setCursor(item.id);
        setOverruling(null);
        setPlacing(needsClass);
        if (!needsClass) onDecided?.(decided.verdict?.label);
      },
    });
  };

  const give = (label: Label): void => {
    if (label === item.verdict?.label) onSameLabel?.();
    else if (label === item.unplaced) setPlacing(true);
    else if ((item.standing ?? label) !== label) setOverruling(label);
    else send(label);
  };
  const nextDispute = [...items.slice(index + 1), ...items.slice(0, index)].find(({ dispute }) => dispute);

  return (
    <Stack gap="sm" aria-busy={decide.isPending} data-review={question}>
      <QuestionHeading view={view} page={only ? undefined : 'items'} />
      <div className={classes.columns}>
        <Stack gap="xs">
          <ItemList current={item}>
            {items.map((one) => (
              <ItemRow key={one.id} item={one} selected={one === item} onSelect={() => setCursor(one.id)}>
                {(one === item || one.dispute) && <Opinions item={one} />}
              </ItemRow>
            ))}
          </ItemList>
          {overruling === null && !placing && <ErrorAlert error={decide.error} />}
          <LabelKeys unit={item.unit} disabled={busy} onLabel={give} />
          <Group gap={6}>
            {children}
            {item.unplaced && (
              <ShortcutButton shortcut="C" variant="filled" disabled={busy} onClick={() => setPlacing(true)}>
                {t('place.title')}
              </ShortcutButton>
            )}
            {nextDispute && (
              <ShortcutButton onlyReads shortcut="D" disabled={busy} onClick={() => setCursor(nextDispute.id)}>
                {t('nextDispute')}
              </ShortcutButton>
            )}
            {item.decidedByMe && (
              <ShortcutButton shortcut="Backspace" disabled={busy} onClick={() => send(null)}>
                {t('adjudication:undo')}
              </ShortcutButton>
            )}
          </Group>
          {items.length > 1 && <Hint size="xs">{t('moving')}</Hint>}
        </Stack>
        <CitedDocuments view={view} items={[item]} />
      </div>
      {placing && (
        <ClassDialog
          item={item}
          items={view.items}
          action={decide}
          onClass={(name) => send(item.unplaced, undefined, name)}
          onClose={() => setPlacing(false)}
        />
      )}
      {overruling && (
        <TextDialog
          purpose="overrule"
          label={overruling}
          action={decide}
          onSubmit={(reason) => send(overruling, reason)}
          onClose={() => setOverruling(null)}
        >
          <q>{textOf(item)}</q>
        </TextDialog>
      )}
    </Stack>
  );
}
