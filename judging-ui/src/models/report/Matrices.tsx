import { Box, Button, Group, NativeSelect, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, Hint, type TableColumn } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { useFigures } from '../../judging/supervision/wording';
import { scalesIn, useTitles } from '../../kinds/scales';
import type { ModelCard } from '../queries';
import { CellDialog, type OpenCell } from './CellDialog';

/** Each model's confusion matrix on one scale, side by side. */
export function Matrices({ models }: { models: ModelCard[] }): ReactElement {
  const { t } = useTranslation('models');
  const { task } = useTask();
  const { ofScale } = useTitles();
  const [chosen, setChosen] = useState('');
  const units = [...new Set(models.flatMap(({ agreement }) => agreement.map(({ unit }) => unit)))];
  const unit = units.find((one) => one === chosen) ?? units[0] ?? '';
  const cells = models.flatMap(({ agreement }) => agreement.find((one) => one.unit === unit)?.cells ?? []);
  const used = new Set(cells.flatMap(({ verdict, label }) => [verdict, label]));
  const categories = scalesIn(task).find(({ id }) => id === unit)?.categories ?? [];
  const labels = [...new Set([...categories.map(({ value }) => value), ...used])].filter((label) => used.has(label));
  return (
    <>
      {units.length > 1 && (
        <NativeSelect
          aria-label={t('agreement.scale')}
          maw={300}
          data={units.map((value) => ({ value, label: ofScale(value) }))}
          value={unit}
          onChange={(event) => setChosen(event.currentTarget.value)}
        />
      )}
      <Group gap="xl" align="flex-start">
        {models.map((card) => (
          <Matrix key={card.id} card={card} unit={unit} labels={labels} />
        ))}
      </Group>
    </>
  );
}

function Matrix({ card, unit, labels }: { card: ModelCard; unit: string; labels: string[] }): ReactElement | null {
  const { t } = useTranslation('models');
  const { ofLabel } = useTitles();
  const { count } = useFigures();
  const [opened, setOpened] = useState<OpenCell | null>(null);
  const cells = card.agreement.find((one) => one.unit === unit)?.cells;
  if (!cells) return null;

  const cellOf = (verdict: string, label: string): ReactElement => {
    const items = cells.find((cell) => cell.verdict === verdict && cell.label === label)?.items ?? 0;
    if (items === 0) return <Text c="dimmed">0</Text>;
    const title = t('matrix.cell', { model: card.model, verdict: ofLabel(verdict, unit), label: ofLabel(label, unit) });
    return (
      <Button
        variant="light"
        color={verdict === label ? 'teal' : 'orange'}
        fullWidth
        aria-label={`${count(items)} · ${title}`}
        onClick={() => setOpened({ model: card.id, cell: { unit, verdict, label }, title })}
      >
        {count(items)}
      </Button>
    );
  };
  const columns = labels.map((label): TableColumn<string> => ({
    header: ofLabel(label, unit),
    ta: 'center',
    w: 100,
    cell: (verdict) => cellOf(verdict, label),
  }));
  const corner = <Hint>{t('matrix.corner', { model: card.model })}</Hint>;
  return (
    <Box maw="100%" w={180 + 110 * labels.length}>
      <DataTable
        label={`${t('matrix.title')} · ${card.model}`}
        withRowBorders={false}
        verticalSpacing={4}
        horizontalSpacing={4}
        rows={labels}
        columns={[{ header: corner, isRowHeader: true, h: 44, cell: (verdict) => ofLabel(verdict, unit) }, ...columns]}
      />
      {opened && <CellDialog {...opened} onClose={() => setOpened(null)} />}
    </Box>
  );
}
