import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { DataTable, Hint, PageLink, Section, type TableColumn } from '../../base/ui';
import { taskPath } from '../paths';
import { useCampaign } from '../scope';

export function Submissions({ overview: { teams, tasks } }: { overview: Schemas['CampaignOverview'] }): ReactElement {
  const { t } = useTranslation('overview');
  const campaign = useCampaign();
  const columnOf = ({ id, title, runs }: Schemas['TaskOverview']): TableColumn<string> => ({
    header: (
      <PageLink to={`${taskPath(campaign.id, id)}/runs`} inherit>
        {title}
      </PageLink>
    ),
    cell(team): ReactNode {
      const names = runs
        .filter((run) => run.team === team)
        .map(({ name, standing }) => (standing === 'official' ? name : t(`submissions.${standing}`, { name })));
      return names.join(', ') || <Hint>{t('submissions.noRun')}</Hint>;
    },
  });
  return (
    <Section title={t('submissions.title')}>
      <DataTable
        label={t('submissions.title')}
        rows={teams}
        empty={t('submissions.noTeam')}
        columns={[{ header: t('submissions.team'), isRowHeader: true, cell: (team) => team }, ...tasks.map(columnOf)]}
      />
    </Section>
  );
}
