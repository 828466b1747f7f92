import { Alert, Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { type MouseEvent, type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadUrl, type Schemas } from '../base/api/client';
import { Bullets, QueryBoundary, useGet } from '../base/ui';
import { campaignApiPath } from '../campaigns/paths';
import { useCampaign } from '../campaigns/scope';
import { downloadOncePrepared } from './prepared-download';

export function PackageForm({ onDone }: { onDone: () => void }): ReactElement {
  const path = { campaign: useCampaign().id };
  const query = useGet('/api/campaigns/{campaign}/exports/package/tasks', { path }, { gcTime: 0 });
  return <QueryBoundary query={query}>{(tasks) => <Choices tasks={tasks} onDone={onDone} />}</QueryBoundary>;
}

function Choices({ tasks, onDone }: { tasks: Schemas['PackageTask'][]; onDone: () => void }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const [ids, setIds] = useState(tasks.filter(({ givesAway }) => !givesAway).map(({ id }) => id));
  const [corpus, setCorpus] = useState(false);
  // The list that was agreed to: another list needs another agreement.
  const [agreedTo, setAgreedTo] = useState('');
  const secrets = tasks.flatMap(({ id, givesAway }) => (givesAway && ids.includes(id) ? givesAway : []));
  const agreed = secrets.length > 0 && agreedTo === secrets.join();
  const query = new URLSearchParams({ task: ids.join(), corpus: String(corpus), confirm: String(agreed) });
  const href = downloadUrl(`${campaignApiPath(campaign.id)}/exports/package?${query.toString()}`);
  const download = (event: MouseEvent<HTMLAnchorElement>): void => {
    downloadOncePrepared(event);
    onDone();
  };

  return (
    <Stack>
      <Text>{t('package.contents')}</Text>
      <Text>{t('package.privacy')}</Text>
      <Checkbox.Group label={t('package.tasks')} value={ids} onChange={setIds}>
        <Stack gap="xs" mt={6}>
          {tasks.map(({ id, title, givesAway }) => (
            <Checkbox key={id} value={id} label={title} description={givesAway && t('package.notFinal')} />
          ))}
        </Stack>
      </Checkbox.Group>
      {secrets.length > 0 && (
        <Alert color="yellow">
          <Bullets spacing="xs" mb="sm" items={secrets} />
          <Checkbox
            label={t('package.agree')}
            checked={agreed}
            onChange={(event) => setAgreedTo(event.currentTarget.checked ? secrets.join() : '')}
          />
        </Alert>
      )}
      {campaign.tasks.some(({ hasDocuments }) => hasDocuments) && (
        <Checkbox
          label={t('package.corpus')}
          description={t('package.corpusHelp')}
          checked={corpus}
          onChange={(event) => setCorpus(event.currentTarget.checked)}
        />
      )}
      <Group justify="flex-end">
        {ids.length > 0 && (secrets.length === 0 || agreed) ? (
          <Button component="a" download href={href} onClick={download}>
            {t('package.download')}
          </Button>
        ) : (
          <Button disabled>{t('package.download')}</Button>
        )}
      </Group>
    </Stack>
  );
}
