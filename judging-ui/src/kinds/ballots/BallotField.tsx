import { type ReactElement, useEffect, useId, useRef } from 'react';
import { useWords } from '../queries';
import classes from './ballots.module.css';
import type { Field } from './ballot';

interface Props {
  field: Field;
  chosen: string[];
  /** The number keys answer it. */
  isCurrent: boolean;
  closed: boolean;
  onChoose: (value: string) => void;
}

export function BallotField({ field, chosen, isCurrent, closed, onChoose }: Props): ReactElement {
  const say = useWords();
  const name = useId();
  const frame = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (isCurrent) frame.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <fieldset ref={frame} className={classes.field} data-current={isCurrent || undefined} disabled={closed}>
      <legend>{say(field.title)}</legend>
      <div className={classes.options}>
        {field.options.map(({ value, title }, place) => (
          <label key={value}>
            <input
              type={field.multiple ? 'checkbox' : 'radio'}
              name={name}
              checked={chosen.includes(value)}
              onChange={() => onChoose(value)}
            />
            {say(title)}
            {place < 9 && <kbd aria-hidden>{place + 1}</kbd>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
