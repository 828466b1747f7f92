import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadUrl, type Schemas } from '../base/api/client';
import { campaignApiPath } from '../campaigns/paths';
import { hasLabels, organizes, useCampaign } from '../campaigns/scope';
import { Dialog } from '../base/shared/Dialog';
import { PackageForm } from './PackageForm';
import { useResultsView } from './view';

export function ExportMenu({ results: { tasks } }: { results: Schemas['Results'] }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const [packaging, setPackaging] = useState(false);
  // The same source as the page: without a number, a team also gets its later runs.
  const { publication } = useResultsView().source;
  const edition: Record<string, string> = publication ? { publication: String(publication) } : {};
  const link = (route: string, query: Record<string, string> = {}): object => {
    const search = new URLSearchParams({ ...edition, ...query }).toString();
    return {
      component: 'a',
      download: true,
      href: downloadUrl(`${campaignApiPath(campaign.id)}/exports/${route}${search && `?${search}`}`),
    };
  };
  const hasRuns = tasks.some(({ runs }) => runs.some(({ detailed }) => detailed));
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={16} aria-hidden />}>
            {t('exports.more')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {(['csv', 'latex', 'markdown'] as const).map((format) => (
            <Menu.Item key={format} {...link('table', { format })}>
              {t(`exports.${format}`)}
            </Menu.Item>
          ))}
          {hasRuns && tasks.some(hasLabels) && <Menu.Item {...link('trec')}>{t('exports.trec')}</Menu.Item>}
          {hasRuns && campaign.tasks.some(organizes) && (
            <Menu.Item onClick={() => setPackaging(true)}>{t('exports.package')}</Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      <Dialog opened={packaging} title={t('exports.package')} onClose={() => setPackaging(false)}>
        <PackageForm onDone={() => setPackaging(false)} />
      </Dialog>
    </>
  );
}
