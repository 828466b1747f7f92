import { Badge, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { EyeIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import {
  ButtonLink,
  ConfirmButton,
  ConflictAlert,
  CopyField,
  Form,
  Hint,
  notifySuccess,
  PageLink,
  QueryBoundary,
  Section,
  TextBox,
  useEdit,
  useGet,
} from '../base/ui';
import { campaignPath } from '../campaigns/paths';
import { organizes, TaskContext, useCampaign } from '../campaigns/scope';
import { MarkdownField } from '../campaigns/setup/fields';
import { homePath } from './page';
import { TaskDescriptionForm } from './TaskDescription';

const HOME = '/api/campaigns/{campaign}/home';

interface Props {
  home: Schemas['HomeSettings'];
}

export function HomeSettingsTab(): ReactElement {
  const { t } = useTranslation('home');
  const campaign = useCampaign();
  const tasks = campaign.tasks.filter((task) => organizes(task) && !task.rehearsal);
  return (
    <QueryBoundary query={useGet(HOME, { path: { campaign: campaign.id } })}>
      {(home) => (
        <Stack gap="lg">
          <Visibility home={home} />
          <Section title={t('settings.texts')}>
            <TextsForm home={home} />
          </Section>
          {tasks.length > 0 && (
            <Section title={t('parts.tasks')}>
              <Hint>{t('settings.tasksHelp')}</Hint>
              {tasks.map((task) => (
                <TaskContext key={task.id} value={task}>
                  <TaskDescriptionForm />
                </TaskContext>
              ))}
            </Section>
          )}
        </Stack>
      )}
    </QueryBoundary>
  );
}

function Visibility({ home }: Props): ReactElement {
  const { t } = useTranslation('home');
  const { id } = useCampaign();
  const state = home.public ? 'public' : 'private';
  const toggle = (): Promise<unknown> =>
    unwrap(api.PATCH(HOME, { params: { path: { campaign: id } }, body: { public: !home.public } }));
  const badge = <Badge color={home.public ? 'teal' : 'gray'}>{t(`settings.${state}.badge`)}</Badge>;
  return (
    <Section title={t('tab')} aside={badge}>
      <Text maw="75ch">{t(`settings.${state}.help`)}</Text>
      <CopyField label={t('settings.address')} value={home.link} />
      <Group gap="xs">
        {/* The key closes the dialog if a colleague changes this meanwhile, since it would then do the opposite. */}
        <ConfirmButton
          key={state}
          label={t(`settings.${state}.change`)}
          title={t(`settings.${state}.ask`)}
          button={{ variant: home.public ? 'default' : 'filled' }}
          act={toggle}
        >
          {t(`settings.${state}.effect`)}
        </ConfirmButton>
        <ButtonLink variant="default" icon={EyeIcon} to={`${homePath(id)}/preview`}>
          {t('settings.preview')}
        </ButtonLink>
      </Group>
      <Hint maw="75ch">{t('settings.elsewhere')}</Hint>
      <Group gap="lg">
        {(['settings', 'people', 'announcements'] as const).map((tab) => (
          <PageLink key={tab} size="sm" to={`${campaignPath(id)}/${tab}`}>
            {t(`settings.links.${tab}`)}
          </PageLink>
        ))}
      </Group>
    </Section>
  );
}

function TextsForm({ home: { tagline, organizers, rules, citation, guidelines } }: Props): ReactElement {
  const { t } = useTranslation(['home', 'setup']);
  const { id, language, tasks } = useCampaign();
  const stored = { tagline, organizers, rules, citation, guidelines };
  const { form, ...saving } = useEdit({
    stored,
    send: (body) => unwrap(api.PATCH(HOME, { params: { path: { campaign: id } }, body })),
    onSaved: () => notifySuccess(t('setup:saved')),
  });
  const field = (name: keyof typeof stored): object => ({
    label: t(`settings.fields.${name}`),
    description: t(`settings.help.${name}`),
    ...form.getInputProps(name),
  });
  const withGuidelines = tasks.filter((task) => task.guidelines.trim() !== '' || guidelines.includes(task.id));
  return (
    <Form action={saving} label={t('setup:save')} onSubmit={saving.submit}>
      <TextInput maxLength={300} {...field('tagline')} />
      <MarkdownField rows={6} maxLength={20_000} lang={language} {...field('rules')} />
      <MarkdownField rows={4} maxLength={20_000} lang={language} {...field('organizers')} />
      <TextBox minRows={4} maxLength={20_000} {...field('citation')} />
      {withGuidelines.length > 0 && (
        <Checkbox.Group {...field('guidelines')}>
          <Stack gap="xs" mt="xs">
            {withGuidelines.map((task) => (
              <Checkbox key={task.id} value={task.id} label={task.title} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      <ConflictAlert
        saving={saving}
        nameField={([name]) => ({ label: t(`settings.fields.${name as keyof typeof stored}`) })}
      />
    </Form>
  );
}
