import { Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { UNITS } from '../../../src/evaluation/model';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import type { AgreementGroup, Progress } from './queries';
import { useFigures, useJudgeName } from './wording';

const SCALES = ['full', 'credited'] as const;
const FEW_ITEMS = 30;

function readingOf({ items, full: { alpha } }: AgreementGroup): 'few' | 'undefined' | 'high' | 'fair' | 'low' {
  if (items < FEW_ITEMS) return 'few';
  if (alpha === null) return 'undefined';
  return alpha >= 0.8 ? 'high' : alpha >= 0.667 ? 'fair' : 'low';
}

export function AgreementCard({ progress: { groups, judges } }: { progress: Progress }): ReactElement {
  const { t } = useTranslation('supervision');
  return (
    <Section title={t('agreement.title')}>
      <Text size="sm" c="dimmed" maw="95ch">
        {t(groups.length === 0 ? 'agreement.none' : 'agreement.meaning')}
      </Text>
      {UNITS.filter((unit) => groups.some((group) => group.unit === unit)).map((unit) => (
        <UnitTable
          key={unit}
          title={t(`units.${unit}`)}
          groups={groups.filter((group) => group.unit === unit)}
          judges={judges}
        />
      ))}
    </Section>
  );
}

function UnitTable({ title, groups, judges }: Pick<Progress, 'groups' | 'judges'> & { title: string }): ReactElement {
  const { t } = useTranslation(['supervision', 'campaigns']);
  const { count, coefficient, share } = useFigures();
  const nameOf = useJudgeName(judges);
  const subjectOf = ({ type, pair }: AgreementGroup): string => {
    if (pair) return t('pair', { first: nameOf(pair[0]), second: nameOf(pair[1]) });
    return type ? t(`campaigns:types.${type}`) : t('agreement.overall');
  };
  // A breakdown into a single row would only repeat the overall one.
  const breakdowns = [groups.filter(({ type }) => type), groups.filter(({ pair }) => pair)];
  const shown = [...groups.slice(0, 1), ...breakdowns.filter((rows) => rows.length > 1).flat()];
  return (
    <ScrollingTable label={t('agreement.table', { unit: title })}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th rowSpan={2} w="22%">
            {title}
          </Table.Th>
          <Table.Th rowSpan={2} ta="right">
            {t('agreement.items')}
          </Table.Th>
          {SCALES.map((scale) => (
            <Table.Th key={scale} colSpan={3} scope="colgroup" ta="right">
              {t(`agreement.${scale}`)}
            </Table.Th>
          ))}
          <Table.Th rowSpan={2} pl="xl" w="20%">
            {t('agreement.reading')}
          </Table.Th>
        </Table.Tr>
        <Table.Tr>
          {SCALES.flatMap((scale) =>
            (['kappa', 'alpha', 'raw'] as const).map((measure) => (
              <Table.Th key={scale + measure} ta="right" fw={400}>
                {t(`agreement.${measure}`)}
              </Table.Th>
            )),
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {shown.map((group, index) => (
          <Table.Tr key={index} fw={index === 0 ? 700 : undefined}>
            <Table.Th scope="row" fw="inherit">
              {subjectOf(group)}
            </Table.Th>
            {[
              count(group.items),
              ...SCALES.map((scale) => group[scale]).flatMap(({ kappa, alpha, raw }) => [
                coefficient(kappa),
                coefficient(alpha),
                share(raw),
              ]),
            ].map((figure, column) => (
              <Table.Td key={column} ta="right">
                {figure}
              </Table.Td>
            ))}
            <Table.Td pl="xl">{t(`agreement.readings.${readingOf(group)}`)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </ScrollingTable>
  );
}
