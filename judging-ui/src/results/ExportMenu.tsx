import { Button, Menu } from '@mantine/core';
import { ChevronDownIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../base/ui';
import { downloadUrl, type Schemas } from '../base/api/client';
import { campaignApiPath } from '../campaigns/paths';
import { organizes, useCampaign } from '../campaigns/scope';
import { resultPartsOf } from '../kinds/forms';
import { PackageForm } from './PackageForm';
import { downloadOncePrepared } from './prepared-download';
import { useResultsView } from './view';

export function ExportMenu({ results: { tasks } }: { results: Schemas['Results'] }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const [packaging, setPackaging] = useState(false);
  // The same source as the page: without a number, a team also gets its later runs.
  const { publication } = useResultsView().source;
  const link = (route: string, query: Record<string, string> = {}): object => {
    const search = new URLSearchParams(publication ? { publication: String(publication), ...query } : query).toString();
    const href = downloadUrl(`${campaignApiPath(campaign.id)}/exports/${route}${search && `?${search}`}`);
    return { component: 'a', download: true, href };
  };
  const opened = tasks.filter(({ runs }) => runs.some(({ detailed }) => detailed));
  const isOrganized = ({ id }: { id: string }): boolean =>
    campaign.tasks.some((one) => one.id === id && organizes(one));
  const offered = opened.flatMap((task) =>
    (resultPartsOf(task).exports ?? []).filter(({ forOrganizers }) => !forOrganizers || isOrganized(task)),
  );
  // Several kinds may share a route.
  const ownExports = new Map(offered.map((one) => [one.route, one])).values();
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDownIcon size={16} aria-hidden />}>
            {t('exports.more')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {(['csv', 'latex', 'markdown'] as const).map((format) => (
            <Menu.Item key={format} {...link('table', { format })}>
              {t(`exports.${format}`)}
            </Menu.Item>
          ))}
          {[...ownExports].map(({ route, label }) => (
            <Menu.Item key={route} {...link(route)} component="a" onClick={downloadOncePrepared}>
              {label()}
            </Menu.Item>
          ))}
          {opened.length > 0 && campaign.tasks.some(organizes) && (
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
