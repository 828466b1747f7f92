import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useKeys } from '../../judging/screen/use-keys';
import type { ExerciseProps } from '../item-form';
import { type Ballot, labelOf, scalesOf } from './ballot';
import { BallotView, SendButton } from './BallotView';
import { FORM_BINDINGS, keyReader, useFilling } from './use-filling';

export function BallotExercise(props: ExerciseProps<Ballot>): ReactElement {
  const { example, feedback, disabled, onLabel, children } = props;
  const { t } = useTranslation('ballots');
  // A label is made of the fields that take one choice.
  const fields = example.fields.filter(({ multiple }) => !multiple);
  const filling = useFilling(fields, {
    initial: {},
    closed: disabled || !!feedback,
    onSend: (answers) => onLabel(labelOf({ answers }, scalesOf(example))),
  });
  useKeys(!filling.closed, keyReader(FORM_BINDINGS), filling.run);
  return (
    <BallotView ballot={example} filling={filling}>
      <div>{feedback ?? <SendButton filling={filling}>{t('check')}</SendButton>}</div>
      {children}
    </BallotView>
  );
}
