import { Button, Group, Text, TextInput, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ActionError, useAction } from '../../base/ui';
import { useTask } from '../../campaigns/scope';

export function Conditions(): ReactElement {
  const { t } = useTranslation('kinds');
  const { task, path } = useTask();
  const [text, setText] = useState('1, 5');
  const depths = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  const isSound = depths.length <= 10 && depths.every((depth) => Number.isInteger(depth) && depth >= 1 && depth <= 100);
  const build = useAction((_: void, confirm) =>
    unwrap(
      api.POST('/api/campaigns/{campaign}/tasks/{task}/evidence-conditions', {
        params: { path },
        body: { depths, confirm },
      }),
    ),
  );
  return (
    <>
      <Title order={3}>{t('conditions.title')}</Title>
      <Text size="sm" maw="75ch">
        {t(task.hasCorpus ? 'conditions.help' : 'conditions.noCorpus')}
      </Text>
      {task.hasCorpus && (
        <Group align="flex-end">
          <TextInput
            label={t('conditions.depths')}
            value={text}
            error={!isSound && t('conditions.badDepths')}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Button variant="default" disabled={!isSound} loading={build.isPending} onClick={() => build.mutate()}>
            {t('conditions.build')}
          </Button>
        </Group>
      )}
      {build.data && (
        <Text role="status">
          {t('conditions.done', { added: String(build.data.added.length), removed: String(build.data.removed.length) })}
        </Text>
      )}
      <ActionError action={build} />
    </>
  );
}
