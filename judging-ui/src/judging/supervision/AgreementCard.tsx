import { Alert, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Scale } from '../../../../src/evaluation/judging';
import { Hint, ScrollingTable, Section } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { scalesIn, useTitles } from '../../kinds/scales';
import type { AgreementGroup, Progress } from './queries';
import { useFigures, useJudgeName } from './wording';

const FEW_ITEMS = 30;
const LEVELS = ['ordinal', 'interval'] as const;

const givesCredit = ({ categories }: Scale): boolean => categories.some(({ credited }) => credited);

function readingOf({ items, full, ordered }: AgreementGroup): 'few' | 'undefined' | 'high' | 'fair' | 'low' {
  const alpha = ordered ? ordered.ordinal : full.alpha;
  if (items < FEW_ITEMS) return 'few';
  if (alpha === null) return 'undefined';
  return alpha >= 0.8 ? 'high' : alpha >= 0.667 ? 'fair' : 'low';
}

export function AgreementCard({ progress: { groups, judges, second } }: { progress: Progress }): ReactElement {
  const { t } = useTranslation(['supervision', 'second']);
  const scales = scalesIn(useTask().task);
  return (
    <Section title={t('agreement.title')}>
      <Hint maw="95ch">
        {t(groups.length === 0 ? 'agreement.none' : 'agreement.meaning')}{' '}
        {groups.length > 0 && scales.some(givesCredit) && t('agreement.creditedMeaning')}{' '}
        {groups.some(({ ordered }) => ordered) && t('agreement.orderedMeaning')}
      </Hint>
      {second && second.verdicts > 0 && groups.length > 0 && (
        <Alert role="note" color="yellow">
          {t('second:audit.noRandomSample')}
        </Alert>
      )}
      {scales
        .filter(({ id }) => groups.some(({ unit }) => unit === id))
        .map((scale) => (
          <ScaleTable
            key={scale.id}
            scale={scale}
            groups={groups.filter(({ unit }) => unit === scale.id)}
            judges={judges}
          />
        ))}
    </Section>
  );
}

function ScaleTable({ scale, groups, judges }: Pick<Progress, 'groups' | 'judges'> & { scale: Scale }): ReactElement {
  const { t } = useTranslation(['supervision', 'campaigns']);
  const { count, coefficient, share } = useFigures();
  const nameOf = useJudgeName(judges);
  const title = useTitles().ofScale(scale.id);
  const views = givesCredit(scale) ? (['full', 'credited'] as const) : (['full'] as const);
  const levels = groups[0]?.ordered ? LEVELS : [];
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
          {views.map((view) => (
            <Table.Th key={view} colSpan={3} scope="colgroup" ta="right">
              {t(`agreement.${view}`)}
            </Table.Th>
          ))}
          {levels.length > 0 && (
            <Table.Th colSpan={levels.length} scope="colgroup" ta="right">
              {t('agreement.ordered')}
            </Table.Th>
          )}
          <Table.Th rowSpan={2} pl="xl" w="20%">
            {t('agreement.reading')}
          </Table.Th>
        </Table.Tr>
        <Table.Tr>
          {views.flatMap((view) =>
            (['kappa', 'alpha', 'raw'] as const).map((measure) => (
              <Table.Th key={view + measure} ta="right" fw={400}>
                {t(`agreement.${measure}`)}
              </Table.Th>
            )),
          )}
          {levels.map((level) => (
            <Table.Th key={level} ta="right" fw={400}>
              {t(`agreement.${level}`)}
            </Table.Th>
          ))}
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
              ...views
                .map((view) => group[view])
                .flatMap(({ kappa, alpha, raw }) => [coefficient(kappa), coefficient(alpha), share(raw)]),
              ...levels.map((level) => coefficient(group.ordered?.[level] ?? null)),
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
