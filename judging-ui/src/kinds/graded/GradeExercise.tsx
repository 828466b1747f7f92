import { type ReactElement, useMemo, useRef } from 'react';
import type { Schemas } from '../../base/api/schemas';
import { useTask } from '../../campaigns/scope';
import { useKeys } from '../../judging/screen/use-keys';
import type { ExerciseProps } from '../item-form';
import { scalesIn } from '../scales';
import { GradedSheet } from './GradedSheet';
import { type GradeCommand, type Move, sheetCommandFor } from './keys';
import { scrollText } from './sight';
import { sheetsOf } from './texts';

export type Example = Schemas['GradedPracticeContent'];

export function GradeExercise(props: ExerciseProps<Example>): ReactElement {
  const { example, feedback, disabled, onLabel, children } = props;
  const { campaign, task } = useTask();
  const scales = scalesIn(task);
  const area = useRef<HTMLDivElement>(null);
  const [sheet] = useMemo(() => sheetsOf([{ ...example, id: 'example' }], example.documents), [example]);
  const closed = disabled || !!feedback;

  function run(command: Move | GradeCommand): void {
    if (command.type === 'scroll') scrollText(area.current, command.by);
    if (command.type === 'grade' && !closed) onLabel(command.grade);
  }
  const scale = scales.find(({ id }) => id === example.scale);
  useKeys(!disabled, (press) => sheetCommandFor(press, scale), run);

  return (
    <div ref={area}>
      {sheet && (
        <GradedSheet
          {...sheet}
          scales={scales}
          language={campaign.language}
          question={example.question}
          disabled={closed}
          onGrade={(_, grade) => onLabel(grade)}
        >
          {feedback && <div>{feedback}</div>}
          {children}
        </GradedSheet>
      )}
    </div>
  );
}
