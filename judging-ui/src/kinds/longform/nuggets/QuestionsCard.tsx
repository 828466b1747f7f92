import { Badge } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, DataTable, Hint, PageLink, QueryBoundary, Section, UnlessArchived } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import { nextWithout, type NuggetCount, nuggetsPage, useNuggetCounts } from './queries';

export function QuestionsCard(): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path, campaign } = useTask();
  const query = useNuggetCounts();
  const next = nextWithout(query.data ?? []);
  const start = next !== undefined && (
    <UnlessArchived>
      <ButtonLink to={nuggetsPage(path, next)}>{t('nextWithout')}</ButtonLink>
    </UnlessArchived>
  );
  const linkTo = ({ id, text }: NuggetCount): ReactElement => (
    <PageLink to={nuggetsPage(path, id)} inherit lang={campaign.language}>
      {id} · {text}
    </PageLink>
  );
  const none = <Badge color="yellow">{t('list.none')}</Badge>;
  const vitalOf = ({ nuggets, vital }: NuggetCount): ReactNode => nuggets > 0 && (vital || none);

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
            ]}
          />
        )}
      </QueryBoundary>
    </Section>
  );
}
