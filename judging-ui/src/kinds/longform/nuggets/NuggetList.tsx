import { Button, Group } from '@mantine/core';
import { MergeIcon, PlusIcon, Undo2Icon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, UnlessArchived } from '../../../base/ui';
import { NuggetRow } from './NuggetRow';
import classes from './nuggets.module.css';
import type { Draft } from './use-draft';

interface Props {
  draft: Draft;
  labelsOf: (id: string | undefined) => number;
  onLeave: () => void;
}

export function NuggetList({ draft, labelsOf, onLeave }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const [marked, setMarked] = useState<string[]>([]);
  const ticked = marked.filter((key) => draft.rows.some((row) => row.key === key));
  const tick = (key: string): void =>
    setMarked(ticked.includes(key) ? ticked.filter((one) => one !== key) : [...ticked, key]);

  function merge(): void {
    draft.merge(ticked);
    setMarked([]);
  }

  const small = { variant: 'default', size: 'xs' };
  return (
    <>
      {draft.rows.length === 0 && <Hint>{t('editor.noNugget')}</Hint>}
      <ol className={classes.rows}>
        {draft.rows.map((row, place) => (
          <NuggetRow
            key={row.key}
            draft={draft}
            row={row}
            place={place}
            labels={labelsOf(row.id)}
            isTicked={ticked.includes(row.key)}
            onTick={() => tick(row.key)}
            onLeave={onLeave}
          />
        ))}
      </ol>
      <UnlessArchived>
        <Group gap="xs">
          <Button {...small} leftSection={<PlusIcon size={14} aria-hidden />} onClick={() => draft.add('')}>
            {t('editor.add')}
          </Button>
          <Button
            {...small}
            leftSection={<MergeIcon size={14} aria-hidden />}
            disabled={ticked.length < 2}
            onClick={merge}
          >
            {t('editor.merge')}
          </Button>
          <Button
            {...small}
            leftSection={<Undo2Icon size={14} aria-hidden />}
            disabled={draft.history.length === 0}
            onClick={draft.undo}
          >
            {t('editor.undo')}
          </Button>
        </Group>
      </UnlessArchived>
    </>
  );
}
