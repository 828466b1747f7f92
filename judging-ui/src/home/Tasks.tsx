import { Badge, Box, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Bullets, ButtonLink, Details, Fact, Facts, Markdown } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { useWords } from '../kinds/queries';
import { CampaignTime } from './CampaignTime';
import classes from './home.module.css';
import { useOwnCampaign } from './membership';
import { hasBoardAfterwards, type HomeTask, type PageProps, registerPath } from './page';

const STATE_COLORS = { coming: 'gray', open: 'teal', suspended: 'yellow', closed: 'ink', afterwards: 'teal' };

function stateOf(task: HomeTask): keyof typeof STATE_COLORS {
  if (task.suspended) return 'suspended';
  if (task.phase === 'closed') return hasBoardAfterwards(task) && task.takesLaterRuns ? 'afterwards' : 'closed';
  return task.phase === 'open' ? 'open' : 'coming';
}

export function Tasks({ page }: PageProps): ReactElement {
  return (
    <div className={classes['tasks']}>
      {page.tasks.map((task) => (
        <TaskCard key={task.id} page={page} task={task} />
      ))}
    </div>
  );
}

function TaskCard({ page, task }: PageProps & { task: HomeTask }): ReactElement {
  const { t } = useTranslation('home');
  const say = useWords();
  const { language, timezone } = page;
  const state = stateOf(task);
  return (
    <Card component="article" aria-label={task.title} radius="md">
      <Stack h="100%" gap="sm">
        <Group justify="space-between" gap="xs">
          <Title order={3} lang={language} miw={0}>
            {task.title}
          </Title>
          <Badge color={STATE_COLORS[state]}>{t(`task.states.${state}`)}</Badge>
        </Group>
        {task.description ? (
          <Markdown lang={language}>{task.description}</Markdown>
        ) : (
          <Text>
            <b>{say(task.kind.title)}.</b> {say(task.kind.summary)}
          </Text>
        )}
        <Facts>
          <Fact name={t('task.rules')}>
            <Rules task={task} />
          </Fact>
          {task.files.length > 0 && (
            <Fact name={t('task.files')}>
              <Bullets
                items={task.files.map(({ name, release }) => (
                  <>
                    <b>{name}</b> · <CampaignTime dayOnly value={release} zone={timezone} />
                  </>
                ))}
              />
            </Fact>
          )}
        </Facts>
        {task.guidelines && (
          <Details summary={t('task.guidelines')} fw={600}>
            <Markdown lang={language}>{task.guidelines}</Markdown>
          </Details>
        )}
        <Box mt="auto">
          <WayIn page={page} task={task} />
        </Box>
      </Stack>
    </Card>
  );
}

function Rules({ task: { runsPerTeam, judges, secondIsModel, leaderboard } }: { task: HomeTask }): ReactElement {
  const { t } = useTranslation('home');
  const sentences: string[] = [
    t('task.runs', { count: runsPerTeam }),
    judges > 0 ? t('task.judges', { count: judges }) : t('task.automatic'),
  ];
  if (secondIsModel) sentences.push(t('task.secondIsModel'));
  if (leaderboard) {
    const { opens, audience, perDay, total } = leaderboard;
    sentences.push(`${t(`task.board.${opens}.${audience}`)} ${t('task.limits', { perDay, total })}`);
  }
  return <Bullets items={sentences} />;
}

function WayIn({ page, task }: PageProps & { task: HomeTask }): ReactElement | null {
  const { t } = useTranslation('home');
  const isMember = useOwnCampaign(page.id) !== undefined;
  const isOver = stateOf(task) === 'closed';
  if (!isMember && (!page.registration || isOver)) return null;
  return (
    <ButtonLink variant="default" to={isMember ? taskPath(page.id, task.id) : registerPath(page.id, task.id)}>
      {t(isMember ? 'task.open' : 'task.register')}
    </ButtonLink>
  );
}
