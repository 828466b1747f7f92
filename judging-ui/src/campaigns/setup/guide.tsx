import { Box, Group, Stack, Table, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useNavigate, useParams } from 'react-router';
import { ButtonLink, NotFoundPage, PageHeader, PageLink, QueryBoundary, Section } from '../../base/ui';
import { useKind } from '../../kinds/queries';
import { useQuestions } from '../../questions/queries';
import { PhaseBadge } from '../badges';
import { campaignPath } from '../paths';
import { organizes, TaskContext, useCampaign, useTask } from '../scope';
import { TabNotOffered } from '../TabBar';
import { TaskDates } from '../TaskDates';
import { type Step, stepPath, STEPS, summaryPath } from './paths';
import { useCorpusPreview } from './queries';
import { SideLayout, SideLink } from './SideLayout';
import { StepCard } from './steps';

export function GuideLayout(): ReactElement {
  const { t } = useTranslation(['setup', 'campaigns']);
  const campaign = useCampaign();
  const breadcrumbs = [{ label: campaign.title, to: campaignPath(campaign.id) }];
  const links = (
    <>
      {campaign.tasks.filter(organizes).map((task) => (
        <Box key={task.id} role="group" aria-label={task.title} mb="sm">
          <Text fw={600} size="sm" mb={4}>
            {task.title}
          </Text>
          {STEPS.map((step) => (
            <SideLink key={step} to={stepPath(campaign.id, task.id, step)} label={t(`steps.${step}`)} />
          ))}
        </Box>
      ))}
      <SideLink to={summaryPath(campaign.id)} label={t('guide.summary')} />
    </>
  );
  return (
    <>
      <PageHeader title={t('guide.title')} breadcrumbs={breadcrumbs} />
      {organizes(campaign) ? (
        <SideLayout label={t('guide.steps')} links={links}>
          <Outlet />
        </SideLayout>
      ) : (
        <TabNotOffered />
      )}
    </>
  );
}

export function GuideStep(): ReactElement {
  const { t } = useTranslation('setup');
  const campaign = useCampaign();
  const params = useParams();
  const navigate = useNavigate();
  const places = campaign.tasks.filter(organizes).flatMap((task) => STEPS.map((step) => ({ task, step })));
  const index = places.findIndex(({ task, step }) => task.id === params.task && step === params.step);
  const here = places[index];
  const next = places[index + 1];
  if (!here) return <NotFoundPage />;
  return (
    <TaskContext key={`${here.task.id} ${here.step}`} value={here.task}>
      <StepCard
        step={here.step}
        title={`${here.task.title} · ${t(`steps.${here.step}`)}`}
        onSaved={() => void navigate(next ? stepPath(campaign.id, next.task.id, next.step) : summaryPath(campaign.id))}
      />
    </TaskContext>
  );
}

export function GuideSummary(): ReactElement {
  const { t } = useTranslation('setup');
  const campaign = useCampaign();
  return (
    <Stack gap="lg">
      {campaign.tasks.filter(organizes).map((task) => (
        <TaskContext key={task.id} value={task}>
          <TaskSummary />
        </TaskContext>
      ))}
      <Text>{t('guide.then')}</Text>
      <Group>
        <ButtonLink to={campaignPath(campaign.id)}>{t('guide.finish')}</ButtonLink>
      </Group>
    </Stack>
  );
}

function TaskSummary(): ReactElement {
  const { t } = useTranslation(['setup', 'campaigns', 'questions', 'external']);
  const takesAnyFile = useKind()?.takesAnyFile;
  const { campaign, task } = useTask();
  const missing = (
    <Text span inherit c="red" fw={600}>
      {t('guide.missing')}
    </Text>
  );
  const corpus = useCorpusPreview();
  const states: Record<Step, ReactNode> = {
    rules:
      task.itemType === null
        ? t('campaigns:rules.runs', { count: task.rules.runsPerTeam })
        : t('guide.rules', { runs: String(task.rules.runsPerTeam), judges: String(task.rules.judging.judges) }),
    corpus: task.externalCorpus ?? (
      <QueryBoundary query={corpus}>
        {({ documentCount: count }) => (count > 0 ? t('corpus.count', { count }) : t('guide.noCorpus'))}
      </QueryBoundary>
    ),
    questions: (
      <QueryBoundary query={useQuestions()}>
        {({ length: count }) =>
          count > 0 ? t('questions:count', { count }) : takesAnyFile ? t('external:noQuestions') : missing
        }
      </QueryBoundary>
    ),
    guidelines: task.guidelines.trim() ? t('guide.written') : missing,
    schedule: task.timeline.phase === 'draft' ? missing : <TaskDates />,
  };
  return (
    <Section title={task.title} aside={<PhaseBadge task={task} />}>
      <Table>
        <Table.Tbody>
          {STEPS.map((step) => (
            <Table.Tr key={step}>
              <Table.Th scope="row" w={140}>
                {t(`steps.${step}`)}
              </Table.Th>
              <Table.Td>{states[step]}</Table.Td>
              <Table.Td ta="right">
                <PageLink
                  to={stepPath(campaign.id, task.id, step)}
                  size="sm"
                  aria-label={t('guide.changeStep', { step: t(`steps.${step}`), task: task.title })}
                >
                  {t('guide.change')}
                </PageLink>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
