import { Button, Group, Kbd } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../../src/evaluation/items';
import { LABELS } from '../../../../src/evaluation/model';
import { CHANGE_CLASS_KEY, type Command, LABEL_KEYS, NEXT_QUESTION_KEY } from '../logic/keymap';
import type { Workbench } from '../logic/workbench';
import { LABEL_LOOKS } from './LabelBadge';

interface Props {
  bench: Workbench;
  complete: boolean;
  onCommand: (command: Command) => void;
}

export function LabelButtons({ bench, complete, onCommand }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const item = bench.stops[bench.cursor]?.item;
  const choice = item && bench.choices.get(item.id);
  const chosen = (bench.picker ?? choice)?.label;
  const action = (key: string, name: string, command: Command, variant = 'subtle'): ReactElement => (
    <Button
      variant={variant}
      size="compact-sm"
      leftSection={
        <Kbd size="xs" aria-hidden>
          {key}
        </Kbd>
      }
      onClick={() => onCommand(command)}
    >
      {name}
    </Button>
  );
  return (
    <>
      <div className="label-buttons">
        {LABELS.map((label) => {
          const { color, Icon } = LABEL_LOOKS[label];
          return (
            <Button
              key={label}
              color={color}
              px={6}
              variant={label === chosen ? 'filled' : 'light'}
              disabled={!item || !labelsFor(item.unit).includes(label)}
              title={t(`meanings.${label}`)}
              aria-pressed={label === chosen}
              aria-keyshortcuts={LABEL_KEYS[label]}
              leftSection={
                <Kbd size="xs" aria-hidden>
                  {LABEL_KEYS[label]}
                </Kbd>
              }
              rightSection={<Icon size={16} aria-hidden />}
              onClick={() => onCommand({ type: 'label', label })}
            >
              {t(`labels.${label}`)}
            </Button>
          );
        })}
      </div>
      {!bench.picker && (
        <Group justify="space-between" gap={4}>
          {action(t('keys.backspace'), t('back'), { type: 'back' })}
          {choice?.class && action(CHANGE_CLASS_KEY, t('classes.change'), { type: 'change-class' })}
          {action(
            NEXT_QUESTION_KEY,
            t(complete ? 'nextQuestion' : 'later'),
            { type: 'next-question' },
            complete ? 'filled' : 'subtle',
          )}
        </Group>
      )}
    </>
  );
}
