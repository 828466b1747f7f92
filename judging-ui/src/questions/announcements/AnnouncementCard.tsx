import { Badge, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ActionError,
  ConfirmButton,
  DateTime,
  Hint,
  Markdown,
  PageLink,
  RowButton,
  Section,
  useAction,
} from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { organizes, useCampaign } from '../../campaigns/scope';
import { hasTypes, optionColumnsOf, useKinds } from '../../kinds/queries';
import { QuestionFields } from '../QuestionFields';
import { IMAGE_COLUMN, QuestionImage } from '../QuestionImage';
import { type Announcement, ROUTE, useTitleOf } from './queries';

interface Props {
  announcement: Announcement;
  isNew: boolean;
}

export function AnnouncementCard({ announcement, isNew }: Props): ReactElement {
  const { t } = useTranslation('announcements');
  const campaign = useCampaign();
  const title = useTitleOf()(announcement);
  const { id, body, changes, changeCount, createdAt, held } = announcement;
  const task = campaign.tasks.find((one) => one.id === announcement.task);
  const lists = optionColumnsOf(useKinds().find((kind) => kind.id === task?.kind));
  const params = { path: { campaign: campaign.id, announcement: id } };
  const remove = (): Promise<unknown> => unwrap(api.DELETE(`${ROUTE}/{announcement}`, { params }));
  const setPublic = useAction((isPublic: boolean) =>
    unwrap(api.PATCH(`${ROUTE}/{announcement}`, { params, body: { public: isPublic } })),
  );
  const aside = (
    <Group gap="xs">
      {isNew && <Badge color="teal">{t('new')}</Badge>}
      {held && <Badge color="yellow">{t('held')}</Badge>}
      {announcement.public && <Badge color="gray">{t('public.badge')}</Badge>}
      {organizes(task ?? campaign) && body !== null && (
        <RowButton loading={setPublic.isPending} onClick={() => setPublic.mutate(!announcement.public)}>
          {t(announcement.public ? 'public.hide' : 'public.show')}
        </RowButton>
      )}
      {organizes(task ?? campaign) && (
        <ConfirmButton
          danger
          label={t('delete.button')}
          title={t('delete.title', { title })}
          button={{ variant: 'subtle', size: 'compact-sm' }}
          act={remove}
        >
          {t('delete.effect')}
        </ConfirmButton>
      )}
    </Group>
  );
  return (
    <Section title={title} aside={aside}>
      <Hint>
        {task?.title ?? t('wholeCampaign')} · <DateTime value={createdAt} timeZone={campaign.timezone} />
      </Hint>
      <ActionError action={setPublic} />
      {held && <Text size="sm">{t('whyHeld')}</Text>}
      {body && <Markdown lang={campaign.language}>{body}</Markdown>}
      {changes.map((one) => (
        <Change
          key={one.question.id}
          {...one}
          task={task?.id ?? ''}
          lists={lists}
          named={changeCount > 1}
          typed={task !== undefined && hasTypes(task)}
        />
      ))}
      {changeCount > changes.length && <Text>{t('more', { number: changeCount - changes.length })}</Text>}
      {task && changeCount > 0 && (
        <PageLink size="sm" to={`${taskPath(campaign.id, task.id)}/questions`}>
          {t('toQuestions')}
        </PageLink>
      )}
    </Section>
  );
}

type ChangeProps = Schemas['AnnouncedChange'] & { task: string; named: boolean; typed: boolean; lists: string[] };

function Change({ change, question, task, named, typed, lists }: ChangeProps): ReactElement {
  const { t } = useTranslation(['announcements', 'questions', 'campaigns']);
  const { language } = useCampaign();
  const { id, text, type, expectedCount, withdrawn } = question;
  return (
    <div>
      {named && <Text fw={600}>{t(`changes.${change}`, { id })}</Text>}
      <Text lang={language}>{text}</Text>
      <QuestionImage task={task} question={id} path={question.fields?.[IMAGE_COLUMN] ?? ''} />
      <QuestionFields fields={question.fields} lists={lists} />
      {typed && (
        <Hint>
          {t(`campaigns:types.${type}`)}
          {expectedCount !== null && ` · ${t('questions:expected', { count: expectedCount })}`}
        </Hint>
      )}
      {withdrawn && <Text>{t('questions:withdrawn', { reason: withdrawn })}</Text>}
    </div>
  );
}
