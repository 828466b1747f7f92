import { Alert, Button, Group, Input, Stack } from '@mantine/core';
import { PlusIcon } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { faultsOf, haveSameEnds, MOST_CRITERIA } from '../../../../src/kinds/rating/criteria';
import { Hint } from '../../base/ui';
import type { EditorProps } from '../setting-editor';
import { CriterionFields } from './CriterionFields';
import { criterionOf, type Draft, scaleFrom } from './draft';
import { Preview } from './Preview';

const swapped = <Entry,>(entries: readonly Entry[], one: number, other: number): Entry[] =>
  entries.with(one, entries[other] as Entry).with(other, entries[one] as Entry);

export function CriteriaEditor({ label, description, value, onChange, error }: EditorProps<Draft>): ReactElement {
  const { t } = useTranslation('rating');
  const root = useRef<HTMLDivElement>(null);
  // A criterion keeps its key when it moves, and with it the focus.
  const [keys, setKeys] = useState(() => Array.from({ length: MOST_CRITERIA }, (_, at) => at));
  const [added, setAdded] = useState<number>();
  const criteria = value.map(criterionOf);
  const faults = faultsOf(criteria);

  useEffect(() => {
    if (error) root.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [error]);

  function add(): void {
    setAdded(keys[value.length]);
    onChange([...value, { name: '', ...scaleFrom('five') }]);
  }

  function move(from: number, to: number): void {
    setKeys(swapped(keys, from, to));
    onChange(swapped(value, from, to));
  }

  function remove(at: number): void {
    setKeys([...keys.toSpliced(at, 1), keys[at] as number]);
    onChange(value.toSpliced(at, 1));
  }

  return (
    <Stack ref={root} gap="sm" role="group" aria-label={label}>
      <div>
        <Input.Label labelElement="div">{label}</Input.Label>
        <Hint>{description}</Hint>
      </div>
      {value.map((draft, at) => (
        <CriterionFields
          key={keys[at]}
          draft={draft}
          place={at + 1}
          isNew={keys[at] === added}
          // A name that is yet to be typed is no fault until saving is tried.
          faults={faults.filter(({ path }) => path[0] === at && (error || path[1] !== 'name' || draft.name !== ''))}
          onChange={(changed) => onChange(value.with(at, changed))}
          onUp={at > 0 ? () => move(at, at - 1) : undefined}
          onDown={at < value.length - 1 ? () => move(at, at + 1) : undefined}
          onRemove={value.length > 1 ? () => remove(at) : undefined}
        />
      ))}
      <Group>
        <Button
          variant="default"
          leftSection={<PlusIcon size={16} aria-hidden />}
          disabled={value.length >= MOST_CRITERIA}
          onClick={add}
        >
          {t('add')}
        </Button>
      </Group>
      {faults.length === 0 && !haveSameEnds(criteria) && <Hint maw="85ch">{t('unequalScales')}</Hint>}
      <Preview criteria={criteria.filter((_, at) => !faults.some(({ path }) => path[0] === at))} />
      {error && <Alert color="red">{error}</Alert>}
    </Stack>
  );
}
