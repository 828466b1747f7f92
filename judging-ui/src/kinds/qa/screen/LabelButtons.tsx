import { Button, Group, Kbd, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../../../src/kinds/qa/scoring/items';
import { type Label, LABELS, type Unit } from '../../../../../src/evaluation/model';
import { NEXT_QUESTION_KEY } from '../../../judging/logic/keymap';
import { ActionButtons, type ActionProps } from '../../../judging/screen/ActionButtons';
import { ALONE_KEY, CHANGE_CLASS_KEY, type Command, LABEL_KEYS } from '../logic/keymap';
import { RIGHT_ANSWER_KEYS } from '../logic/marks';
import type { YesNo } from '../logic/state';
import { KeyButton } from '../../../judging/screen/KeyButton';
import { LABEL_LOOKS } from '../../LabelBadge';

interface Commanding {
  onCommand: (command: Command) => void;
}

export const LabelButtons = memo(function LabelButtons(
  props: Commanding & { unit: Unit | undefined; chosen: Label | undefined },
): ReactElement {
  const { unit, chosen, onCommand } = props;
  return (
    <div className="label-buttons">
      {LABELS.map((label) => (
        <LabelButton
          key={label}
          label={label}
          onCommand={onCommand}
          chosen={label === chosen}
          disabled={!unit || !labelsFor(unit).includes(label)}
        />
      ))}
    </div>
  );
});

const LabelButton = memo(function LabelButton(
  props: Commanding & { label: Label; chosen: boolean; disabled: boolean },
): ReactElement {
  const { label, chosen, disabled, onCommand } = props;
  const { t } = useTranslation(['screen', 'judging']);
  const { color, Icon } = LABEL_LOOKS[label];
  return (
    <Button
      color={color}
      px={6}
      variant={chosen ? 'filled' : 'light'}
      disabled={disabled}
      title={t(`meanings.${label}`)}
      aria-pressed={chosen}
      aria-keyshortcuts={LABEL_KEYS[label]}
      leftSection={
        <Kbd size="xs" aria-hidden>
          {LABEL_KEYS[label]}
        </Kbd>
      }
      rightSection={<Icon size={16} aria-hidden />}
      onClick={() => onCommand({ type: 'label', label })}
    >
      {t(`judging:labels.${label}`)}
    </Button>
  );
});

interface AnswerActionProps extends Commanding, Omit<ActionProps, 'onCommand'> {
  complete: boolean;
  classed: boolean;
  alone: boolean;
}

export const AnswerActions = memo(function AnswerActions(props: AnswerActionProps): ReactElement {
  const { complete, classed, alone, onCommand } = props;
  const { t } = useTranslation(['screen', 'judging']);
  const aloneButton = (
    <KeyButton
      shortcut={ALONE_KEY}
      pressed={alone}
      title={t('help.alone')}
      onClick={() => onCommand({ type: 'alone' })}
    >
      {t('alone')}
    </KeyButton>
  );
  return (
    <ActionButtons {...props} afterUndo={aloneButton}>
      {classed && (
        <KeyButton shortcut={CHANGE_CLASS_KEY} onClick={() => onCommand({ type: 'change-class' })}>
          {t('classes.change')}
        </KeyButton>
      )}
      <KeyButton
        shortcut={NEXT_QUESTION_KEY}
        variant={complete ? 'filled' : 'subtle'}
        onClick={() => onCommand({ type: 'next-question' })}
      >
        {t(complete ? 'judging:nextQuestion' : 'later')}
      </KeyButton>
    </ActionButtons>
  );
});

/** A yes/no question asks for its right answer once; after that, only the support is left to judge. */
export function RightAnswer({ answer, onCommand }: Commanding & { answer: YesNo | null }): ReactElement {
  const { t } = useTranslation(['screen', 'judging']);
  return (
    <Group gap="xs" className="right-answer" data-asking={answer === null}>
      <Text size="sm" fw={600} role="status">
        {answer ? t('yesNo.support', { answer: t(`yesNo.${answer}`) }) : t('yesNo.which')}
      </Text>
      {answer === null &&
        (['yes', 'no'] as const).map((one) => (
          <KeyButton
            key={one}
            variant="default"
            shortcut={RIGHT_ANSWER_KEYS[one]}
            onClick={() => onCommand({ type: 'right-answer', answer: one })}
          >
            {t(`yesNo.${one}`)}
          </KeyButton>
        ))}
    </Group>
  );
}
