import { Group, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { labelsFor } from '../../../../../src/kinds/qa/scoring/items';
import { type Label, LABELS, type Unit } from '../../../../../src/evaluation/model';
import { NEXT_QUESTION_KEY } from '../../../judging/logic/keymap';
import { ActionButtons, type ActionProps } from '../../../judging/screen/ActionButtons';
import { ALONE_KEY, CHANGE_CLASS_KEY, type Command, LABEL_KEYS } from '../logic/keymap';
import type { YesNo } from '../logic/state';
import { KeyButton, type KeyButtonProps } from '../../../judging/screen/KeyButton';
import { LABEL_LOOKS } from '../../LabelBadge';

interface Commanding {
  onCommand: (command: Command) => void;
}

interface LabelProps extends Commanding {
  unit: Unit | undefined;
  chosen: Label | undefined;
}

export const LabelButtons = memo(function LabelButtons({ unit, chosen, onCommand }: LabelProps): ReactElement {
  const allowed = unit ? labelsFor(unit) : [];
  return (
    <Group gap={6} className="label-buttons">
      {LABELS.map((label) => (
        <LabelButton
          key={label}
          label={label}
          onCommand={onCommand}
          chosen={label === chosen}
          disabled={!allowed.includes(label)}
        />
      ))}
    </Group>
  );
});

const LabelButton = memo(function LabelButton(
  props: Commanding & { label: Label; chosen: boolean; disabled: boolean },
): ReactElement {
  const { label, chosen, disabled, onCommand } = props;
  const { t } = useTranslation(['qa', 'judging']);
  const { color, Icon } = LABEL_LOOKS[label];
  return (
    <KeyButton
      shortcut={LABEL_KEYS[label]}
      color={color}
      size="sm"
      flex="1 0 auto"
      variant={chosen ? 'filled' : 'light'}
      disabled={disabled}
      title={t(`meanings.${label}`)}
      pressed={chosen}
      rightSection={<Icon size={16} aria-hidden />}
      onClick={() => onCommand({ type: 'label', label })}
    >
      {t(`judging:labels.${label}`)}
    </KeyButton>
  );
});

interface AnswerActionProps extends Commanding, Omit<ActionProps, 'onCommand'> {
  complete: boolean;
  classed: boolean;
  alone: boolean;
}

export const AnswerActions = memo(function AnswerActions(props: AnswerActionProps): ReactElement {
  const { complete, classed, alone, onCommand } = props;
  const { t } = useTranslation(['qa', 'judging']);
  const button = (shortcut: string, command: Command, name: string, look?: Partial<KeyButtonProps>): ReactElement => (
    <KeyButton shortcut={shortcut} {...look} onClick={() => onCommand(command)}>
      {name}
    </KeyButton>
  );
  const next = t(complete ? 'judging:nextQuestion' : 'later');
  return (
    <ActionButtons {...props}>
      {button(ALONE_KEY, { type: 'alone' }, t('alone'), { pressed: alone, title: t('help.alone') })}
      {classed && button(CHANGE_CLASS_KEY, { type: 'change-class' }, t('classes.change'))}
      {button(NEXT_QUESTION_KEY, { type: 'next-question' }, next, { variant: complete ? 'filled' : 'subtle' })}
    </ActionButtons>
  );
});

/** A yes/no question asks for its right answer once; after that, only the support is left to judge. */
export function RightAnswer({ answer, onCommand }: Commanding & { answer: YesNo | null }): ReactElement {
  const { t } = useTranslation(['qa', 'judging']);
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
            shortcut={one === 'yes' ? 'ArrowLeft' : 'ArrowRight'}
            onClick={() => onCommand({ type: 'right-answer', answer: one })}
          >
            {t(`yesNo.${one}`)}
          </KeyButton>
        ))}
    </Group>
  );
}
