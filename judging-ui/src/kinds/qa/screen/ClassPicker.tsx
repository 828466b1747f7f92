import { Box, Button, Group, Kbd, Text, TextInput, VisuallyHidden } from '@mantine/core';
import { type KeyboardEvent, type ReactElement, type Ref, useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCampaign } from '../../../campaigns/scope';
import { KeyButton } from '../../../judging/screen/KeyButton';
import { type ClassOption, MAX_CLASS_NAME, ownClassName, sameClass } from '../logic/classes';
import { CLASS_KEYS, type Command, NEW_CLASS_KEY } from '../logic/keymap';
import type { Row } from '../logic/rows';

interface Props {
  row: Row;
  classes: ClassOption[];
  selected: number;
  nameRef: Ref<HTMLInputElement>;
  onCommand: (command: Command) => void;
}

/** The answers in a class, where its name does not tell them. */
function otherTexts({ name, members }: ClassOption): string {
  const answers = members.flatMap(({ answer }) => (answer === null || sameClass(answer, name) ? [] : answer));
  return [...new Set(answers)].slice(0, 3).join(', ');
}

export function ClassPicker({ row, classes, selected, nameRef, onCommand }: Props): ReactElement {
  const { language } = useCampaign();
  const { t } = useTranslation(['qa', 'judging']);
  const [name, setName] = useState(ownClassName(row.item));
  const [naming, setNaming] = useState(false);
  const picker = useRef<HTMLDivElement>(null);
  const current = naming ? classes.length : selected;
  const enter = <Kbd size="xs">{t('judging:keys.enter')}</Kbd>;
  const sizeOf = ({ members }: ClassOption): string =>
    members.length > 0 ? t('classes.members', { count: members.length }) : t('classes.empty');

  useLayoutEffect(() => {
    picker.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  function onNameKey({ key, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === 'Enter') onCommand({ type: 'new-class', name });
    if (key === 'Escape') onCommand({ type: 'cancel' });
  }

  return (
    <div ref={picker} className="class-picker" role="group" aria-label={t('classes.which')}>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm" fw={700} role="alert">
          {t('classes.which')}
          <VisuallyHidden>{current >= 0 && ` ${classes[current]?.name ?? t('classes.new')}`}</VisuallyHidden>
        </Text>
        <KeyButton shortcut="Escape" flex="none" onClick={() => onCommand({ type: 'cancel' })}>
          {t('classes.cancel')}
        </KeyButton>
      </Group>
      <Box mah="24dvh" style={{ overflowY: 'auto' }}>
        {classes.map((option, index) => (
          <button
            key={option.name}
            type="button"
            className="class-option"
            aria-current={index === current}
            aria-keyshortcuts={CLASS_KEYS[index]}
            onClick={() => onCommand({ type: 'pick-class', index })}
          >
            {CLASS_KEYS[index] && <Kbd size="xs">{CLASS_KEYS[index]}</Kbd>}
            <span className="class-name" lang={language}>
              {option.name}
            </span>
            {index === current && enter}
            <span className="item-note">{otherTexts(option) || sizeOf(option)}</span>
          </button>
        ))}
      </Box>
      <div className="class-option" aria-current={current === classes.length}>
        <Kbd size="xs">{NEW_CLASS_KEY}</Kbd>
        <label htmlFor="new-class">{t('classes.new')}</label>
        <TextInput
          id="new-class"
          ref={nameRef}
          size="xs"
          flex={1}
          autoComplete="off"
          maxLength={MAX_CLASS_NAME}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
          onFocus={() => setNaming(true)}
          onBlur={() => setNaming(false)}
          onKeyDown={onNameKey}
        />
        {current === classes.length && enter}
        <Button variant="default" size="compact-sm" onClick={() => onCommand({ type: 'new-class', name })}>
          {t('classes.create')}
        </Button>
      </div>
    </div>
  );
}
