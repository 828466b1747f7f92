import { Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { Bullets, Section, useGet } from '../base/ui';
import { DownloadButton } from '../campaigns/DownloadButton';
import { useTask } from '../campaigns/scope';
import { useOtherKind, useWords } from './queries';

export function KindRulesCard(): ReactElement | null {
  const { t } = useTranslation(['kinds', 'campaigns']);
  const { rules, itemType } = useTask().task;
  const kind = useOtherKind();
  const say = useWords();
  if (!kind) return null;
  const settings = kind.settings.flatMap(({ key, title }) => {
    const value = [rules.settings?.[key] ?? []].flat().join(', ');
    return value ? t('setting', { name: say(title), value }) : [];
  });
  const sentences = [
    t('campaigns:rules.runs', { count: rules.runsPerTeam }),
    t('answers', { count: rules.maxAnswers.factual }),
    itemType ? t('voters', { count: rules.judging.judges }) : t('automatic'),
    ...settings,
  ];
  return (
    <Section title={t('campaigns:rules.title')}>
      <Text maw="75ch">
        <b>{say(kind.title)}.</b> {say(kind.summary)}
      </Text>
      <Bullets size="md" spacing={6} maw="75ch" items={sentences} />
    </Section>
  );
}

export function useImages(): UseQueryResult<Schemas['ImagesStatus']> {
  const { path } = useTask();
  return useGet(
    '/api/campaigns/{campaign}/tasks/{task}/images',
    { path },
    { enabled: useOtherKind()?.takes.images === true },
  );
}

export function ImagesButton(): ReactElement | null {
  const { t } = useTranslation('kinds');
  if (!useImages().data?.bytes) return null;
  return <DownloadButton route="images/file">{t('images.download')}</DownloadButton>;
}
