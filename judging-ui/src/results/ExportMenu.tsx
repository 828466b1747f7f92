import { Alert, Button, Checkbox, Group, Menu, Stack, Text } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadUrl, type Schemas } from '../api/client';
import { campaignApiPath } from '../campaigns/paths';
import { hasLabels, organizes, useCampaign } from '../campaigns/scope';
import { Dialog } from '../shared/Dialog';

export function ExportMenu({ results: { tasks, publication } }: { results: Schemas['Results'] }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const [packaging, setPackaging] = useState(false);
  const edition: Record<string, string> =
    publication && !tasks.some(({ live }) => live) ? { publication: String(publication.number) } : {};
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
        <PackageForm tasks={tasks} onDone={() => setPackaging(false)} />
      </Dialog>
    </>
  );
}

function PackageForm({ tasks, onDone }: { tasks: Schemas['TaskResults'][]; onDone: () => void }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const [corpus, setCorpus] = useState(false);
  const early = tasks.filter(({ runs, published }) => runs.length > 0 && published?.stage !== 'final');
  return (
    <Stack>
      <Text>{t('package.contents')}</Text>
      <Text>{t('package.privacy')}</Text>
      {early.length > 0 && (
        <Alert color="yellow" role="note">
          {t('package.early', { titles: early.map(({ title }) => title).join(', ') })}
        </Alert>
      )}
      {campaign.tasks.some(({ hasCorpus }) => hasCorpus) && (
        <Checkbox
          label={t('package.corpus')}
          description={t('package.corpusHelp')}
          checked={corpus}
          onChange={(event) => setCorpus(event.currentTarget.checked)}
        />
      )}
      <Group justify="flex-end">
        <Button
          component="a"
          download
          href={downloadUrl(`${campaignApiPath(campaign.id)}/exports/package?corpus=${corpus}`)}
          onClick={onDone}
        >
          {t('package.download')}
        </Button>
      </Group>
    </Stack>
  );
}
