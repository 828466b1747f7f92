import { Checkbox, Group, Kbd, Radio } from '@mantine/core';
import { type ReactElement, useEffect, useId, useRef } from 'react';
import { useWords } from '../queries';
import type { Field } from './ballot';
import classes from './ballots.module.css';
import type { Filling } from './use-filling';

export function BallotField({ field, filling }: { field: Field; filling: Filling }): ReactElement {
  const say = useWords();
  const name = useId();
  const frame = useRef<HTMLFieldSetElement>(null);
  const place = filling.fields.indexOf(field);
  // The number keys answer the current field.
  const isCurrent = place === filling.current && !filling.closed;
  useEffect(() => {
    if (isCurrent) frame.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  const Option = field.multiple ? Checkbox : Radio;
  return (
    <fieldset ref={frame} className={classes.field} data-current={isCurrent || undefined} disabled={filling.closed}>
      <legend>{say(field.title)}</legend>
      <Group gap={10} w="100%">
        {field.options.map(({ value, title }, index) => (
          <Group key={value} gap={4} wrap="nowrap">
            <Option
              name={name}
              label={say(title)}
              styles={{ label: { paddingLeft: 4 } }}
              checked={filling.answers[place]?.choices.includes(value)}
              onChange={() => filling.choose(place, value)}
            />
            {index < 9 && (
              <Kbd size="xs" aria-hidden>
                {index + 1}
              </Kbd>
            )}
          </Group>
        ))}
      </Group>
    </fieldset>
  );
}
