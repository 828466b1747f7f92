import { Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Details, Hint, PageLink, QueryBoundary, Section, useGet } from '../../base/ui';
import { DownloadButton } from '../../campaigns/DownloadButton';
import { useTask } from '../../campaigns/scope';
import { useKind } from '../../kinds/queries';
import { CodeBlock } from './CodeBlock';

export function StarterCard(): ReactElement | null {
  const { t, i18n } = useTranslation('starter');
  const { campaign, task, path } = useTask();
  const dependsOn = [campaign.title, task.title, task.rules, task.hasDocuments, i18n.language];
  const starter = useGet('/api/campaigns/{campaign}/tasks/{task}/starter', { path }, { dependsOn });
  if (campaign.archived) return null;
  return (
    <Section title={t('title')} aside={<DownloadButton route="starter/file">{t('download')}</DownloadButton>}>
      <QueryBoundary query={starter}>{(loaded) => <Steps {...loaded} />}</QueryBoundary>
    </Section>
  );
}

function Steps({ fileName, python, curl, maskedFileName }: Schemas['Starter']): ReactElement {
  const { t } = useTranslation('starter');
  const hasOwnFormat = useKind()?.takesAnyFile;
  const command = `python3 ${fileName}${hasOwnFormat ? ' --file run.zip' : ''}`;
  return (
    <>
      <Text size="sm">{t(hasOwnFormat ? 'introOwnFormat' : 'intro')}</Text>
      <Text size="sm">
        {!hasOwnFormat && t('write')} {t('token')}{' '}
        <PageLink to="/account" inherit underline="always">
          {t('tokenLink')}
        </PageLink>
        .
      </Text>
      <CodeBlock title={t('check')} code={`export PALMARES_TOKEN=${t('yourToken')}\n${command} --check`} />
      <CodeBlock title={t('submit')} code={command} />
      <Details summary={t('showScript')}>
        <CodeBlock title={fileName} code={python} />
      </Details>
      {maskedFileName && (
        <Details summary={t('masked.title')}>
          <Stack mt="xs">
            <Hint>{t('masked.intro')}</Hint>
            <Group>
              <DownloadButton route="starter/file?variant=masked">{t('masked.download')}</DownloadButton>
            </Group>
            <CodeBlock
              title={t('masked.run')}
              code={`pip install torch transformers\nMASKED_MODEL=FacebookAI/roberta-base python3 ${maskedFileName}`}
            />
          </Stack>
        </Details>
      )}
      <Details summary={t('showCurl')}>
        <Stack mt="xs">
          <Hint>{t('curlIntro')}</Hint>
          {curl.map(({ title, commands }) => (
            <CodeBlock key={title} title={title} code={commands} />
          ))}
        </Stack>
      </Details>
    </>
  );
}
