import { Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskPath } from '../../campaigns/paths';
import { organizes, useCampaign } from '../../campaigns/scope';
import { Section } from '../../campaigns/Section';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { DateTime } from '../../base/shared/DateTime';
import { Markdown } from '../../base/shared/Markdown';
import { type Announcement, announcementsKey, ROUTE, useTitleOf } from './queries';

export function AnnouncementCard({
  announcement,
  isNew,
}: {
  announcement: Announcement;
  isNew: boolean;
}): ReactElement {
  const { t } = useTranslation('announcements');
  const campaign = useCampaign();
  const title = useTitleOf()(announcement);
  const { id, body, changes, changeCount, createdAt, held } = announcement;
  const task = campaign.tasks.find((one) => one.id === announcement.task);
  const aside = (
    <Group gap="xs">
      {isNew && <Badge color="teal">{t('new')}</Badge>}
      {held && <Badge color="yellow">{t('held')}</Badge>}
      {organizes(task ?? campaign) && <DeleteButton id={id} title={title} />}
    </Group>
  );
  return (
    <Section title={title} aside={aside}>
      <Text size="sm" c="dimmed">
        {task?.title ?? t('wholeCampaign')} · <DateTime value={createdAt} timeZone={campaign.timezone} />
      </Text>
      {held && <Text size="sm">{t('whyHeld')}</Text>}
      {body && <Markdown lang={campaign.language}>{body}</Markdown>}
      {changes.map((one) => (
        <Change key={one.question.id} {...one} named={changeCount > 1} />
      ))}
      {changeCount > changes.length && <Text>{t('more', { number: changeCount - changes.length })}</Text>}
      {task && changeCount > 0 && (
        <Anchor component={Link} size="sm" to={`${taskPath(campaign.id, task.id)}/questions`}>
          {t('toQuestions')}
        </Anchor>
      )}
    </Section>
  );
}

function Change({ change, question, named }: Schemas['AnnouncedChange'] & { named: boolean }): ReactElement {
  const { t } = useTranslation(['announcements', 'questions', 'campaigns']);
  const { language } = useCampaign();
  const { id, text, type, expectedCount, withdrawn } = question;
  return (
    <div>
      {named && <Text fw={600}>{t(`changes.${change}`, { id })}</Text>}
      <Text lang={language}>{text}</Text>
      <Text size="sm" c="dimmed">
        {t(`campaigns:types.${type}`)}
        {expectedCount !== null && ` · ${t('questions:expected', { count: expectedCount })}`}
      </Text>
      {withdrawn && <Text>{t('questions:withdrawn', { reason: withdrawn })}</Text>}
    </div>
  );
}

function DeleteButton({ id, title }: { id: string; title: string }): ReactElement {
  const { t } = useTranslation('announcements');
  const { id: campaign } = useCampaign();
  const queryClient = useQueryClient();
  const [asking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () =>
      unwrap(api.DELETE(`${ROUTE}/{announcement}`, { params: { path: { campaign, announcement: id } } })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: announcementsKey(campaign) }),
  });
  return (
    <>
      <Button variant="subtle" size="compact-sm" onClick={() => setAsking(true)}>
        {t('delete.button')}
      </Button>
      <ConfirmDialog
        opened={asking}
        danger
        title={t('delete.title', { title })}
        confirmLabel={t('delete.button')}
        loading={remove.isPending}
        error={remove.error}
        onConfirm={() => remove.mutate()}
        onClose={() => setAsking(false)}
      >
        {t('delete.effect')}
      </ConfirmDialog>
    </>
  );
}
