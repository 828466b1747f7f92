import { ActionIcon, Button, Checkbox, Group, Text, Textarea } from '@mantine/core';
import { ArrowDownIcon, ArrowUpIcon, type LucideIcon, Trash2Icon } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { textKey } from '../../../../../src/evaluation/keys';
import { MAX_NUGGET_LENGTH } from '../../../../../src/evaluation/nuggets';
import { useTask } from '../../../campaigns/scope';
import classes from './nuggets.module.css';
import type { Row } from './rows';
import type { Draft } from './use-draft';

interface Props {
  draft: Draft;
  row: Row;
  place: number;
  /** How many labels it has, under its saved wording. */
  labels: number;
  isTicked: boolean;
  onTick: () => void;
  /** Goes back to the answers. */
  onLeave: () => void;
}

/** Such as `Alt+V`. On a Mac, Alt and a letter type a symbol, so the key's place is used instead. */
function comboOf({ key, code, altKey }: KeyboardEvent): string {
  if (!altKey) return key;
  const name = /^[a-z]+$/i.test(key) ? key : code.replace('Key', '');
  return `Alt+${name.length === 1 ? name.toUpperCase() : name}`;
}

export function NuggetRow({ draft, row, place, labels, isTicked, onTick, onLeave }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const { language } = useTask().campaign;
  const field = useRef<HTMLTextAreaElement>(null);
  const { key, text, importance, weight } = row;
  const number = place + 1;
  const saved = draft.base.find(({ id }) => id === row.id);
  const isReworded = saved !== undefined && textKey(saved.text) !== textKey(text);

  const { focus } = draft;
  useEffect(() => {
    if (focus?.key !== key) return;
    field.current?.focus();
    field.current?.setSelectionRange(MAX_NUGGET_LENGTH * 2, MAX_NUGGET_LENGTH * 2);
  }, [focus, key]);

  function onKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.nativeEvent.isComposing) return;
    const { selectionStart, selectionEnd } = event.currentTarget;
    const commands: Record<string, (() => void) | false> = {
      Enter: () => draft.add('', key),
      Escape: onLeave,
      // A key that is held down to clear one nugget must not go on into the next.
      Backspace: text === '' && (() => event.repeat || draft.remove(key)),
      ArrowUp: selectionEnd === 0 && (() => draft.step(key, -1)),
      ArrowDown: selectionStart === text.length && (() => draft.step(key, 1)),
      'Alt+ArrowUp': () => draft.move(key, -1),
      'Alt+ArrowDown': () => draft.move(key, 1),
      'Alt+V': () => draft.toggle(key),
      'Alt+M': () => draft.merge([draft.rows[place - 1]?.key ?? key, key]),
      'Alt+X': () => event.repeat || draft.remove(key),
    };
    const command = commands[comboOf(event)];
    if (!command) return;
    event.preventDefault();
    command();
  }

  const iconButton = (Icon: LucideIcon, label: string, onClick: () => void, disabled = false): ReactElement => (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon size={16} aria-hidden />
    </ActionIcon>
  );
  const notes = [
    weight !== undefined && t('row.weight', { weight: Math.round(weight * 1000) / 1000 }),
    labels > 0 && t(isReworded ? 'row.setAside' : 'row.labels', { count: labels }),
  ].filter(Boolean);

  return (
    <li className={classes.row}>
      <Checkbox mt={8} aria-label={t('row.tick', { number })} checked={isTicked} onChange={onTick} />
      <div>
        <Textarea
          ref={field}
          autosize
          lang={language}
          maxLength={MAX_NUGGET_LENGTH}
          aria-label={t('row.text', { number })}
          value={text}
          onChange={({ currentTarget }) => draft.type(key, currentTarget.value.replace(/[\t\n]+/g, ' '))}
          onKeyDown={onKey}
        />
        {notes.length > 0 && (
          <Text size="xs" mt={2} c={isReworded ? undefined : 'dimmed'} fw={isReworded ? 700 : undefined}>
            {notes.join(' · ')}
          </Text>
        )}
      </div>
      <Group gap={2} wrap="nowrap" mt={3}>
        <Button
          size="xs"
          px={0}
          w={88}
          variant={importance === 'vital' ? 'filled' : 'default'}
          aria-label={t('row.importance', { number, importance: t(importance) })}
          onClick={() => draft.toggle(key)}
        >
          {t(importance)}
        </Button>
        {iconButton(ArrowUpIcon, t('row.up', { number }), () => draft.move(key, -1), place === 0)}
        {iconButton(ArrowDownIcon, t('row.down', { number }), () => draft.move(key, 1), number === draft.rows.length)}
        {iconButton(Trash2Icon, t('row.delete', { number }), () => draft.remove(key))}
      </Group>
    </li>
  );
}
