import { Button } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Dialog } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';
import { PublishForm } from './PublishForm';

export function PublishButton({ tasks }: { tasks: Schemas['TaskResults'][] }): ReactElement {
  const { t } = useTranslation('results');
  const [opened, setOpened] = useState(false);
  const phases = new Map(useCampaign().tasks.map(({ id, timeline }) => [id, timeline.phase]));
  const closed = tasks.filter(({ id }) => phases.get(id) === 'closed');
  const close = (): void => setOpened(false);
  return (
    <>
      <Button onClick={() => setOpened(true)}>{t('publish.title')}</Button>
      <Dialog opened={opened} title={t('publish.title')} size="xl" onClose={close}>
        {closed.length === 0 ? t('publish.noneClosed') : <PublishForm tasks={tasks} closed={closed} onClose={close} />}
      </Dialog>
    </>
  );
}
