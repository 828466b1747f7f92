import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, PageLink } from '../base/ui';
import { Cards, useRegistry } from '../campaigns/Cards';
import { taskPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';

export function ModelsPage(): ReactElement {
  const { t } = useTranslation('models');
  const { task, path } = useTask();
  return (
    <Stack gap="lg">
      <Stack gap={4} align="flex-start">
        <PageLink to={`${taskPath(path.campaign, path.task)}/judging`} size="sm">
          {t('page.back')}
        </PageLink>
        <Hint maw="95ch">{t('page.help')}</Hint>
      </Stack>
      <Cards cards={useRegistry().modelCards} about={task} />
    </Stack>
  );
}

/** One line at the foot of the Judging tab. */
export function ModelsLink(): ReactElement {
  const { t } = useTranslation('models');
  const { path } = useTask();
  return (
    <Hint>
      <PageLink to={`${taskPath(path.campaign, path.task)}/judging/models`} underline="always" inherit>
        {t('page.link')}
      </PageLink>
    </Hint>
  );
}
