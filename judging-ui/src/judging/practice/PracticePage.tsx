import { Alert, Group, Stack, Text, Title } from '@mantine/core';
import { CheckIcon, CircleCheckIcon, XIcon } from 'lucide-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router';
import { ShortcutButton } from '../adjudication/ShortcutButton';
import { STEADY } from '../adjudication/queries';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  Dialog,
  EmptyState,
  ErrorAlert,
  Hint,
  Markdown,
  NotFoundPage,
  PageHeader,
  QueryBoundary,
  useGet,
} from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { TaskContext, useCampaign, useTask } from '../../campaigns/scope';
import { PANEL_KEYS } from '../logic/keymap';
import { formOf } from '../../kinds/forms';
import { scaleOf, TaskLabel } from '../../kinds/TaskLabel';

const PRACTICE = '/api/campaigns/{campaign}/tasks/{task}/judging/practice';

export function PracticePage(): ReactElement {
  const { t } = useTranslation('practice');
  const campaign = useCampaign();
  const { task: id = '' } = useParams();
  const path = { campaign: campaign.id, task: id };
  const query = useGet(PRACTICE, { path }, STEADY);
  const task = campaign.tasks.find((one) => one.id === id);
  if (!task) return <NotFoundPage />;
  const breadcrumbs = [{ label: task.title, to: taskPath(campaign.id, id) }];
  return (
    <TaskContext value={task}>
      <PageHeader title={t('title')} description={t('intro')} breadcrumbs={breadcrumbs} />
      <QueryBoundary query={query}>{(practice) => <Exercises practice={practice} />}</QueryBoundary>
    </TaskContext>
  );
}

function Exercises({ practice }: { practice: Schemas['MyPractice'] }): ReactElement {
  const { t } = useTranslation(['practice', 'judging']);
  const { path, campaign, task } = useTask();
  const form = formOf(task);
  const navigate = useNavigate();
  const [examples, setExamples] = useState(practice.examples);
  const firstOpen = examples.findIndex(({ feedback }) => !feedback);
  const [index, setIndex] = useState(firstOpen);
  const [guidelinesShown, showGuidelines] = useState(false);
  const answer = useMutation({
    mutationFn: ({ example, label }: { example: string; label: string }) =>
      unwrap(api.POST(`${PRACTICE}/{example}`, { params: { path: { ...path, example } }, body: { label } })),
    onSuccess: (feedback, { example }) =>
      setExamples(examples.map((one) => (one.id === example ? { ...one, feedback } : one))),
  });

  const example = examples[index];
  if (!example) {
    const right = examples.filter(({ feedback }) => feedback?.given === feedback?.expected).length;
    const start = (): void => void navigate(`${taskPath(path.campaign, path.task)}/judge`);
    return (
      <EmptyState
        icon={CircleCheckIcon}
        title={examples.length === 0 ? t('none') : t('result', { right, total: examples.length })}
        action={
          <ShortcutButton shortcut="Enter" variant="filled" onClick={start}>
            {t('start')}
          </ShortcutButton>
        }
      />
    );
  }

  const { id, content, feedback } = example;
  return (
    <Stack gap="sm">
      <div>
        <Hint>{t('position', { n: index + 1, total: examples.length })}</Hint>
        <Title order={2} lang={campaign.language}>
          {content.question}
        </Title>
      </div>
      <form.Exercise
        key={id}
        example={content}
        feedback={feedback && <Feedback {...feedback} scale={scaleOf(content, task)} />}
        disabled={answer.isPending || guidelinesShown}
        onLabel={(label) => answer.mutate({ example: id, label })}
      >
        <ErrorAlert error={answer.error} />
        <Group gap={6}>
          {feedback && (
            <ShortcutButton shortcut="Enter" variant="filled" onClick={() => setIndex(firstOpen)}>
              {t('continue')}
            </ShortcutButton>
          )}
          {task.guidelines.trim() && (
            <ShortcutButton shortcut={PANEL_KEYS.guidelines} onClick={() => showGuidelines(true)}>
              {t('judging:guidelines.title')}
            </ShortcutButton>
          )}
        </Group>
      </form.Exercise>
      <Dialog
        opened={guidelinesShown}
        size="xl"
        title={t('judging:guidelines.title')}
        onClose={() => showGuidelines(false)}
      >
        <Markdown>{task.guidelines}</Markdown>
      </Dialog>
    </Stack>
  );
}

function Feedback({
  given,
  expected,
  explanation,
  scale,
}: Schemas['PracticeFeedback'] & { scale?: string }): ReactElement {
  const { t } = useTranslation('practice');
  const agrees = given === expected;
  const Icon = agrees ? CheckIcon : XIcon;
  return (
    <Alert color={agrees ? 'teal' : 'orange'} icon={<Icon aria-hidden />} title={t(agrees ? 'agrees' : 'differs')}>
      <Group gap={6} mb={6}>
        {t('yours')} <TaskLabel label={given} scale={scale} strong /> {t('expected')}{' '}
        <TaskLabel label={expected} scale={scale} strong />
      </Group>
      <Text inherit style={{ whiteSpace: 'pre-wrap' }}>
        {explanation}
      </Text>
    </Alert>
  );
}
