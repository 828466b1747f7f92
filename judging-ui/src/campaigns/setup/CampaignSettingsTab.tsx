import { Button, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ButtonLink,
  ConflictAlert,
  Dialog,
  DownloadLink,
  type FieldName,
  Form,
  notifySuccess,
  PageLink,
  required,
  Section,
  UnlessArchived,
  useAction,
  useEdit,
} from '../../base/ui';
import { ArchiveCard } from '../archive/ArchiveCard';
import { PhaseBadge } from '../badges';
import { campaignApiPath, taskPath } from '../paths';
import { organizes, useCampaign } from '../scope';
import { type Choice, KindChoice } from '../../kinds/KindChoice';
import { IdField, LanguageField, MarkdownField, useIdFromTitle, validId, ZoneField } from './fields';
import { FolderUpload } from './FolderUpload';
import { stepPath, summaryPath } from './paths';

export function CampaignSettingsTab(): ReactElement {
  const { t } = useTranslation('setup');
  const { id } = useCampaign();
  return (
    <Stack gap="lg">
      <Section title={t('campaign.title')}>
        <CampaignForm />
      </Section>
      <TaskList />
      <Section title={t('folder.title')}>
        <Text maw="75ch">{t('folder.help')}</Text>
        <Group>
          <DownloadLink href={`${campaignApiPath(id)}/folder`}>{t('folder.download')}</DownloadLink>
        </Group>
        <UnlessArchived>
          <FolderUpload />
        </UnlessArchived>
      </Section>
      <ArchiveCard />
    </Stack>
  );
}

function CampaignForm(): ReactElement {
  const { t } = useTranslation('setup');
  const { id, title, description, language, timezone } = useCampaign();
  const { form, ...saving } = useEdit({
    stored: { title, description, language, timezone },
    validate: { title: required },
    send: (body) => unwrap(api.PATCH('/api/campaigns/{campaign}', { params: { path: { campaign: id } }, body })),
    onSaved: () => notifySuccess(t('saved')),
  });
  const names: Record<string, FieldName> = {
    title: { label: t('fields.name') },
    description: { label: t('fields.description') },
    language: { label: t('fields.language'), show: (code) => t(`fields.languages.${code as typeof language}`) },
    timezone: { label: t('fields.timezone') },
  };
  return (
    <Form noValidate action={saving} label={t('save')} onSubmit={saving.submit}>
      <TextInput label={t('fields.name')} maxLength={200} {...form.getInputProps('title')} />
      <MarkdownField label={t('fields.description')} rows={4} lang={language} {...form.getInputProps('description')} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'end' }}>
        <LanguageField {...form.getInputProps('language')} />
        <ZoneField {...form.getInputProps('timezone')} />
      </SimpleGrid>
      <ConflictAlert saving={saving} nameField={([field = '']) => names[field] ?? { label: field }} />
    </Form>
  );
}

function TaskList(): ReactElement {
  const { t } = useTranslation('setup');
  const campaign = useCampaign();
  const [adding, setAdding] = useState(false);
  return (
    <Section title={t('tasks.title')}>
      {campaign.tasks.filter(organizes).map((task) => (
        <Group key={task.id} gap="sm">
          <PageLink
            to={`${taskPath(campaign.id, task.id)}/settings`}
            aria-label={t('tasks.settings', { title: task.title })}
          >
            {task.title}
          </PageLink>
          <PhaseBadge task={task} />
        </Group>
      ))}
      <UnlessArchived>
        <Group gap="xs">
          <Button variant="default" onClick={() => setAdding(true)}>
            {t('tasks.add')}
          </Button>
          <ButtonLink variant="default" to={summaryPath(campaign.id)}>
            {t('guide.open')}
          </ButtonLink>
        </Group>
      </UnlessArchived>
      <Dialog size="lg" opened={adding} title={t('tasks.add')} onClose={() => setAdding(false)}>
        <NewTaskForm onAdded={() => setAdding(false)} />
      </Dialog>
    </Section>
  );
}

function NewTaskForm({ onAdded }: { onAdded: () => void }): ReactElement {
  const { t } = useTranslation('setup');
  const { id: campaign } = useCampaign();
  const navigate = useNavigate();
  const [choice, setChoice] = useState<Choice>({});
  const form = useForm({ initialValues: { title: '', id: '' }, validate: { title: required, id: validId } });
  useIdFromTitle(form);
  const add = useAction(
    (body: Schemas['NewTask']) =>
      unwrap(api.POST('/api/campaigns/{campaign}/tasks', { params: { path: { campaign } }, body })),
    async (_, { id }) => {
      // The dialog closes first, so that leaving the page asks nothing.
      flushSync(onAdded);
      await navigate(stepPath(campaign, id, 'rules'));
    },
  );
  const submit = form.onSubmit((values) => add.mutate({ ...values, ...choice }));
  return (
    <Form noValidate action={add} label={t('tasks.add')} onSubmit={submit}>
      <TextInput label={t('rules.title')} maxLength={200} data-autofocus {...form.getInputProps('title')} />
      <IdField {...form.getInputProps('id')} />
      <KindChoice value={choice} onChange={setChoice} />
    </Form>
  );
}
