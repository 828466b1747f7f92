import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Bullets, DataTable, Details } from '../../base/ui';
import type { ModelCard } from '../queries';
import { useScoreFigures } from './figures';

type Lean = NonNullable<ModelCard['length']>;

/** In words, whether one model favours long answers, or a team. */
export function Leanings({ card: { model, length, teams } }: { card: ModelCard }): ReactElement {
  const { t } = useTranslation('models');
  const { signed } = useScoreFigures();
  const figuresOf = ({ mean, low, high }: Lean): Record<'mean' | 'low' | 'high', string> => ({
    mean: signed(mean),
    low: signed(low),
    high: signed(high),
  });
  const sideOf = ({ mean }: Lean): 'favoured' | 'penalised' => (mean > 0 ? 'favoured' : 'penalised');

  const ofLength = length
    ? t(`leans.length.${length.clear ? sideOf(length) : 'unclear'}`, figuresOf(length))
    : t('leans.length.unknown');
  const clear = teams
    .filter((lean) => lean.clear)
    .map((lean) => t(`leans.team.${sideOf(lean)}`, { team: lean.team, ...figuresOf(lean) }));
  const ofTeams = clear.length > 0 ? clear : [t(teams.length > 0 ? 'leans.team.unclear' : 'leans.team.unknown')];

  return (
    <Stack gap={4} maw={900}>
      <Text fw={600}>{model}</Text>
      <Bullets items={[ofLength, ...ofTeams]} />
      {teams.length > 0 && (
        <Details summary={t('leans.everyTeam')}>
          <DataTable
            label={`${t('leans.everyTeam')} · ${model}`}
            rows={teams}
            columns={[
              { header: t('leans.name'), isRowHeader: true, cell: ({ team }) => team },
              { header: t('leans.gain'), ta: 'right', cell: ({ mean }) => signed(mean) },
              { header: t('leans.interval'), ta: 'right', cell: (lean) => t('leans.range', figuresOf(lean)) },
              { header: t('leans.questions'), ta: 'right', cell: ({ questions }) => questions },
            ]}
          />
        </Details>
      )}
    </Stack>
  );
}
