import { Code, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '../base/ui';
import { taskApiPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';

export function SearchApiCard(): ReactElement {
  const { t } = useTranslation('corpus');
  const { campaign, task } = useTask();
  const request = (route: string, parameter: string): ReactElement => (
    <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {[
        'curl -G -H "Authorization: Bearer $PALMARES_TOKEN"',
        `--data-urlencode "${parameter}"`,
        `${location.origin}${taskApiPath(campaign.id, task.id)}/corpus/${route}`,
      ].join(' \\\n  ')}
    </Code>
  );
  return (
    <Section title={t('api.title')}>
      <Text size="sm">{t('api.how')}</Text>
      {request('search', `q=${t('api.example')}`)}
      <Text size="sm">{t('api.document')}</Text>
      {request('document', 'id=ID')}
    </Section>
  );
}
