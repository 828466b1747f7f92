import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { ScaleIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { DateTime, EmptyState, Hint, PageLink, QueryBoundary, Section, useGet, usePages } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { campaignPath } from '../../campaigns/paths';
import { organizes, useTask } from '../../campaigns/scope';
import { AppealWindow } from '../AppealWindow';
import { Contested, Outcome, Words } from './parts';
import { APPEALS, FRESH, useCases } from './queries';

export function AppealsTab(): ReactElement {
  const { roles, mayAdjudicate } = useTask().task;
  return (
    <Stack gap="lg">
      {mayAdjudicate && <Cases />}
      {(roles.includes('organizer') || roles.includes('participant')) && <Filed />}
    </Stack>
  );
}

function Cases(): ReactElement {
  const { t } = useTranslation('appeals');
  const { campaign } = useTask();
  const query = useCases();
  const { shown, pager } = usePages(query.data ?? []);
  return (
    <QueryBoundary query={query}>
      {(cases) => (
        <Section
          title={t('cases.title')}
          aside={<Text c="dimmed">{t('open', { count: cases.filter(({ decision }) => !decision).length })}</Text>}
        >
          {cases.length === 0 && <EmptyState icon={ScaleIcon} title={t('none')} description={t('cases.help')} />}
          {shown.map((one) => (
            <Paper key={one.id} withBorder p="sm">
              <Group justify="space-between" mb={4}>
                <PageLink to={one.id} fw={600} lang={campaign.language}>
                  {one.question} · {one.questionText}
                </PageLink>
                <Outcome decision={one.decision} scale={one.scale} />
              </Group>
              <Contested {...one} />
            </Paper>
          ))}
          {pager}
        </Section>
      )}
    </QueryBoundary>
  );
}

function Filed(): ReactElement {
  const { t } = useTranslation('appeals');
  const { campaign, task, path } = useTask();
  const query = useGet(APPEALS, { path }, FRESH);
  const { shown, pager } = usePages(query.data?.appeals ?? []);
  return (
    <QueryBoundary query={query}>
      {({ appeals, open, appealsOpen, appealsUntil }) => (
        <Section
          title={t(organizes(task) ? 'filed.all' : 'filed.ours')}
          aside={<Text c="dimmed">{t('open', { count: open })}</Text>}
        >
          <AppealWindow appealsOpen={appealsOpen} appealsUntil={appealsUntil} timeZone={campaign.timezone} />
          {appeals.length === 0 && (
            <EmptyState
              icon={ScaleIcon}
              title={t('none')}
              description={t('filed.help')}
              action={
                <Button component={Link} to={`${campaignPath(campaign.id)}/results`} variant="default">
                  {t('filed.toResults')}
                </Button>
              }
            />
          )}
          {shown.map((appeal) => (
            <AppealCard key={appeal.id} appeal={appeal} />
          ))}
          {pager}
        </Section>
      )}
    </QueryBoundary>
  );
}

function AppealCard({ appeal }: { appeal: Schemas['Appeal'] }): ReactElement {
  const { t } = useTranslation('appeals');
  const { team, run, rank, publication, decision } = appeal;
  return (
    <Paper withBorder p="sm">
      <Stack gap="xs">
        <Group justify="space-between">
          <Text fw={600} lang={useTask().campaign.language}>
            {appeal.question} · {appeal.questionText}
          </Text>
          <Outcome decision={decision} scale={appeal.scale} />
        </Group>
        <Contested {...appeal} />
        <Words title={t('reasons')}>{appeal.reasons}</Words>
        {decision && <Words title={t('reply')}>{decision.reply}</Words>}
        <Hint size="xs">
          {t('filed.where', { team, run: run.name, rank, publication })} · <DateTime value={appeal.filedAt} />
          {decision?.outcome === 'changed' && ` · ${t('filed.effect')}`}
        </Hint>
      </Stack>
    </Paper>
  );
}
