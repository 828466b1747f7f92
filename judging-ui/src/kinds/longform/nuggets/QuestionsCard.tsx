import { Badge, Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, DataTable, Hint, PageLink, QueryBoundary, Section, UnlessArchived } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import { DraftButton } from './DraftButton';
import { nextWithout, type NuggetCount, nuggetsPage, useDraftCounts, useNuggetCounts } from './queries';

export function QuestionsCard(): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path, campaign } = useTask();
  const query = useNuggetCounts();
  const drafts = useDraftCounts();
  const next = nextWithout(query.data ?? []);
  const start = next !== undefined && (
    <UnlessArchived>
      <Group gap="xs">
        <DraftButton />
        <ButtonLink to={nuggetsPage(path, next)}>{t('nextWithout')}</ButtonLink>
      </Group>
    </UnlessArchived>
  );
  const linkTo = ({ id, text }: NuggetCount): ReactElement => (
    <PageLink to={nuggetsPage(path, id)} inherit lang={campaign.language}>
      {id} · {text}
    </PageLink>
  );
  const none = <Badge color="yellow">{t('list.none')}</Badge>;
  const vitalOf = ({ nuggets, vital }: NuggetCount): ReactNode => nuggets > 0 && (vital || none);
  const draftColumn = {
    header: t('drafts.column'),
    w: 160,
    ta: 'right' as const,
    cell: ({ id }: NuggetCount) => drafts.get(id),
  };

  return (
    <Section title={t('list.title')} aside={start}>
      <Hint maw="75ch">{t('list.help')}</Hint>
      <QueryBoundary query={query}>
        {(counts) => (
          <DataTable
            paged
            label={t('list.title')}
            rows={counts}
            empty={t('list.empty')}
            columns={[
              { header: t('question'), cell: linkTo },
              { header: t('tab'), w: 120, ta: 'right', cell: ({ nuggets }) => nuggets || none },
              { header: t('list.vital'), w: 120, ta: 'right', cell: vitalOf },
              ...(drafts.size > 0 ? [draftColumn] : []),
            ]}
          />
        )}
      </QueryBoundary>
    </Section>
  );
}
