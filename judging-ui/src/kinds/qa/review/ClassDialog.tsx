import { Radio, Stack } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Action, FormDialog, Hint } from '../../../base/ui';
import { classGroups, freshName } from './classes';
import { textOf } from './parts';
import type { Item } from './question-view';

interface Props {
  item: Item;
  items: readonly Item[];
  action: Action;
  onClass: (name: string) => void;
  onClose: () => void;
}

/** Nothing is chosen beforehand: a new class for a thing that has one would make it count twice. */
export function ClassDialog({ item, items, action, onClass, onClose }: Props): ReactElement {
  const { t } = useTranslation('qa');
  const [chosen, setChosen] = useState('');
  const classes = classGroups(items).flatMap(({ name, items: members }) => {
    const answers = new Set(members.flatMap(({ answer }) => answer ?? []));
    return name === null ? [] : { name, label: [...answers].join(', ') || name };
  });
  return (
    <FormDialog
      title={t('place.title')}
      label={t('place.submit')}
      action={action}
      onSubmit={() => !action.isPending && onClass(chosen)}
      onClose={onClose}
    >
      <Radio.Group label={t('place.which', { text: textOf(item) })} value={chosen} onChange={setChosen}>
        <Stack gap="xs" mt="xs">
          {classes.map(({ name, label }, index) => (
            <Radio key={name} required value={name} label={label} data-autofocus={index === 0 || undefined} />
          ))}
          <Radio required value={freshName(item, items)} label={t('place.new')} />
        </Stack>
      </Radio.Group>
      <Hint size="xs">{t('place.pending')}</Hint>
    </FormDialog>
  );
}
