import { Alert, Button, Checkbox, Group, Radio, SimpleGrid, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { queryClient } from '../../base/api/query-client';
import { DateTime, ErrorAlert, notifySuccess, QueryBoundary } from '../../base/ui';
import { campaignKey, useCampaign } from '../../campaigns/scope';
import { PublishPreview, usePreview } from './PublishPreview';

type Task = Schemas['TaskResults'];
type Request = Schemas['NewPublication'];

interface Props {
  tasks: Task[];
  closed: Task[];
  onClose: () => void;
}

interface Draft {
  tasks: string[];
  stage: 'preliminary' | 'final';
  audience: 'participants' | 'public';
  teams: 'named' | 'anonymous';
  /** In the viewer's zone. */
  until: string;
  note: string;
}

const CONFIRMATIONS: Record<string, Partial<Request> | undefined> = {
  'verdicts-missing': { despiteMissingVerdicts: true },
  'appeals-open': { despiteOpenAppeals: true },
  'appeal-window-open': { despiteOpenAppeals: true },
};

/** The next step of the usual way, on the most discreet of the terms used so far. */
function firstDraft(closed: Task[], now: string): Draft {
  const unfinished = closed.filter(({ published }) => published?.stage !== 'final');
  const tasks = unfinished.length > 0 ? unfinished : closed;
  const end = new Date(now);
  end.setDate(end.getDate() + 7);
  return {
    tasks: tasks.map(({ id }) => id),
    stage: tasks.every(({ published }) => published) ? 'final' : 'preliminary',
    audience: tasks.every(({ published }) => published?.audience === 'public') ? 'public' : 'participants',
    teams: tasks.some(({ published }) => published?.anonymous) ? 'anonymous' : 'named',
    until: `${end.toLocaleDateString('sv')}T23:59`,
    note: '',
  };
}

export function PublishForm({ tasks, closed, onClose }: Props): ReactElement {
  const { t } = useTranslation(['results', 'shared']);
  const campaign = useCampaign();
  const [draft, setDraft] = useState(() => firstDraft(closed, campaign.now));
  const anonymous = draft.teams === 'anonymous';
  const [settledNote] = useDebouncedValue(draft.note, 300);
  const preview = usePreview({ tasks: draft.tasks, audience: draft.audience, anonymous, note: settledNote });
  const isPreviewed = preview.isSuccess && !preview.isPlaceholderData && settledNote === draft.note;
  const publish = useMutation({
    mutationFn: (body: Request) =>
      unwrap(api.POST('/api/campaigns/{campaign}/publications', { params: { path: { campaign: campaign.id } }, body })),
    async onSuccess({ number }) {
      await queryClient.invalidateQueries({ queryKey: campaignKey(campaign.id) });
      onClose();
      notifySuccess(t('publish.done', { number }));
    },
    async onError(refusal) {
      if (refusal instanceof ApiError && refusal.code === 'preview-outdated') await preview.refetch();
    },
  });
  const { error } = publish;
  const asked = error instanceof ApiError ? CONFIRMATIONS[error.code] : undefined;
  const until = new Date(draft.until).toJSON() as string | null;
  const chosen = tasks.filter(({ id }) => draft.tasks.includes(id));
  const wasAnonymous = chosen.map(({ published }) => published?.anonymous);
  const takesLaterRuns = campaign.tasks.some(({ id, laterRuns }) => laterRuns.open && draft.tasks.includes(id));

  function edit(change: Partial<Draft>): void {
    publish.reset();
    setDraft({ ...draft, ...change });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    const { tasks: ids, stage, audience, note } = draft;
    const appealsUntil = (stage === 'preliminary' && until) || undefined;
    const previewed = preview.data?.map(({ version }) => version);
    const request = { tasks: ids, stage, audience, note, appealsUntil, anonymous, previewed };
    if (isPreviewed) publish.mutate(asked ? { ...request, ...publish.variables, ...asked } : request);
  }

  const choice = <Field extends 'stage' | 'audience' | 'teams'>(field: Field, values: Draft[Field][]): ReactElement => (
    <Radio.Group
      label={t(`publish.fields.${field as 'stage'}`)}
      value={draft[field]}
      onChange={(value) => edit({ [field]: value })}
    >
      <Stack gap="xs" mt={6}>
        {values.map((value: Draft['stage' | 'audience' | 'teams']) => (
          <Radio key={value} value={value} label={t(`terms.${value}`)} description={t(`publish.about.${value}`)} />
        ))}
      </Stack>
    </Radio.Group>
  );

  return (
    <form onSubmit={submit}>
      <Stack>
        <Text size="sm">{t('publish.help')}</Text>
        <Checkbox.Group
          label={t('publish.tasks')}
          value={draft.tasks}
          onChange={(ids) => edit({ tasks: ids })}
          error={chosen.length === 0 && t('publish.chooseOne')}
        >
          <Group my={6}>
            {tasks.map((task) => (
              <Checkbox
                key={task.id}
                value={task.id}
                label={closed.includes(task) ? task.title : t('publish.notClosed', { title: task.title })}
                disabled={!closed.includes(task)}
              />
            ))}
          </Group>
        </Checkbox.Group>
        <SimpleGrid cols={{ base: 1, sm: 3 }}>
          {choice('stage', ['preliminary', 'final'])}
          {choice('audience', ['participants', 'public'])}
          {choice('teams', ['named', 'anonymous'])}
        </SimpleGrid>
        {wasAnonymous.includes(draft.teams === 'named') && (
          <Alert color="yellow" role="note">
            {t(draft.teams === 'named' ? 'publish.unmasks' : 'publish.alreadyNamed')}
          </Alert>
        )}
        {draft.stage === 'preliminary' && takesLaterRuns && (
          <Alert color="yellow" role="note">
            {t('publish.closesLaterRuns')}
          </Alert>
        )}
        {draft.stage === 'preliminary' && (
          <TextInput
            type="datetime-local"
            required
            label={t('publish.until')}
            description={until && <DateTime value={until} timeZone={campaign.timezone} />}
            value={draft.until}
            onChange={(event) => edit({ until: event.currentTarget.value })}
          />
        )}
        <Textarea
          label={t('publish.note')}
          description={anonymous && t('publish.noteHelp')}
          maxLength={5000}
          value={draft.note}
          onChange={(event) => edit({ note: event.currentTarget.value })}
        />
        {chosen.length > 0 && (
          <QueryBoundary query={preview}>{(previews) => <PublishPreview previews={previews} />}</QueryBoundary>
        )}
        {/* The preview can be long: the buttons, and what they ask to confirm, stay in sight. */}
        <Stack gap="xs" pos="sticky" bottom={0} py="xs" bg="var(--mantine-color-body)" style={{ zIndex: 1 }}>
          {asked ? <Alert color="yellow">{error?.message}</Alert> : <ErrorAlert error={error} />}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t('shared:cancel')}
            </Button>
            <Button type="submit" color={asked ? 'red' : undefined} loading={publish.isPending} disabled={!isPreviewed}>
              {!asked ? t('publish.confirm') : t(asked.despiteOpenAppeals ? 'publish.finalAnyway' : 'publish.anyway')}
            </Button>
          </Group>
        </Stack>
      </Stack>
    </form>
  );
}
