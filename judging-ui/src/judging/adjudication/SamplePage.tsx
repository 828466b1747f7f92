import { Button, Group, NumberInput, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { CircleCheckIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState, ErrorAlert, Hint, QueryBoundary, useGet, useUrlFilters } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { ShortcutButton } from './ShortcutButton';
import { ADJUDICATION, STEADY, useCheck } from './queries';

type Sample = Schemas['VerdictSample'];
type Outcome = Sample['items'][number]['outcome'];

const WHOLE_NUMBER = { required: true, w: 110 };

export function SamplePage(): ReactElement {
  const { t } = useTranslation('adjudication');
  const { path } = useTask();
  const filters = useUrlFilters<'size' | 'seed'>();
  const draw = { size: Number(filters.get('size') || 20), seed: Number(filters.get('seed') || 1) };
  const form = useForm({ initialValues: draw });
  const query = useGet(`${ADJUDICATION}/sample`, { path, query: draw }, STEADY);
  const submit = form.onSubmit(({ size, seed }) => {
    filters.set({ size: String(size), seed: String(seed) });
    // Out of the field, so that the next digit is a label.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  return (
    <Stack>
      <form onSubmit={submit}>
        <Group align="end" gap="xs">
          <NumberInput {...WHOLE_NUMBER} label={t('sample.size')} min={1} max={1000} {...form.getInputProps('size')} />
          <NumberInput {...WHOLE_NUMBER} label={t('sample.seed')} max={1e9} {...form.getInputProps('seed')} />
          <Button type="submit" variant="default">
            {t('sample.draw')}
          </Button>
          <Hint pb={6}>{query.data && t('sample.population', { count: query.data.population })}</Hint>
        </Group>
      </form>
      <QueryBoundary query={query}>{(sample) => <Checking key={query.dataUpdatedAt} sample={sample} />}</QueryBoundary>
    </Stack>
  );
}

function Checking({ sample }: { sample: Sample }): ReactElement {
  const { t } = useTranslation('adjudication');
  const [items, setItems] = useState(sample.items);
  const firstOpen = (all: Sample['items'], from: number): number => {
    const found = all.findIndex(({ outcome }, n) => n >= from && outcome === 'open');
    return found >= 0 ? found : from > 0 ? firstOpen(all, 0) : all.length;
  };
  const [index, setIndex] = useState(firstOpen(items, 0));
  const check = useCheck();
  const form = formOf(useTask().task);
  const current = items[index];
  if (items.length === 0) return <EmptyState title={t('sample.none')} />;

  const record = (outcome: Outcome): void => {
    const after = items.map((one) => (one === current ? { ...one, outcome } : one));
    setItems(after);
    if (outcome !== 'open') setIndex(firstOpen(after, index + 1));
  };
  const confirm = (): void => {
    if (!current || current.outcome === 'overruled' || check.isPending) return;
    check.mutate({ check: current.check, checked: true }, { onSuccess: () => record('confirmed') });
  };
  const count = (outcome: Outcome): number => items.filter((one) => one.outcome === outcome).length;
  const stepButton = (shortcut: string, by: number, disabled: boolean): ReactElement => (
    <ShortcutButton onlyReads shortcut={shortcut} disabled={disabled} onClick={() => setIndex(index + by)}>
      {t(by > 0 ? 'next' : 'previous')}
    </ShortcutButton>
  );
  const previous = stepButton('P', -1, index === 0 || check.isPending);

  return (
    <>
      <Text fw={600} role="status">
        {t('sample.tally', { open: count('open'), confirmed: count('confirmed'), overruled: count('overruled') })}
      </Text>
      <ErrorAlert error={check.error} />
      {current ? (
        <form.Review
          key={current.id}
          question={current.question}
          only={[current.id]}
          onSameLabel={confirm}
          onDecided={(label) => record(label === current.agreed ? 'open' : 'overruled')}
        >
          <ShortcutButton shortcut="V" variant="filled" disabled={current.outcome === 'overruled'} onClick={confirm}>
            {t('sample.confirm')}
          </ShortcutButton>
          {previous}
          {stepButton('N', 1, index === items.length - 1)}
        </form.Review>
      ) : (
        <EmptyState icon={CircleCheckIcon} title={t('sample.done')} description={t('sample.more')} action={previous} />
      )}
    </>
  );
}
