import { Stack, TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { DataTable, EmptyState, PageLink, QueryBoundary, type TableColumn, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { unaccentedText } from '../logic/search';
import { ADJUDICATION, questionPage } from './queries';

const COUNTS = ['items', 'disputed', 'adjudicated'] as const;

export function QuestionsPage(): ReactElement {
  const { t } = useTranslation('adjudication');
  const { path } = useTask();
  const navigate = useNavigate();
  const [search, setSearch] = useState('');
  const query = useGet(`${ADJUDICATION}/questions`, { path }, { gcTime: 0 });
  const sought = search.split(/\s+/).map((word) => unaccentedText(word).folded);
  // "Q1" also finds Q10: the question of that very id comes first, then those in dispute.
  const priority = ({ id, disputed }: { id: string; disputed: number }): number =>
    id.toLowerCase() === search.trim().toLowerCase() ? 2 : Number(disputed > 0);
  const matches = (query.data ?? [])
    .filter(({ id, text }) => {
      const { folded } = unaccentedText(`${id} ${text}`);
      return sought.every((word) => folded.includes(word));
    })
    .sort((a, b) => priority(b) - priority(a));
  const linkTo = ({ id, text }: (typeof matches)[number]): ReactElement => (
    <PageLink to={questionPage(path, 'items', id)} inherit>
      {id} · {text}
    </PageLink>
  );
  const counts = COUNTS.map((name): TableColumn<(typeof matches)[number]> => ({
    header: t(`search.${name}`),
    ta: 'right',
    cell: (line) => line[name],
  }));
  const columns = [{ header: t('search.question'), cell: linkTo }, ...counts];

  return (
    <QueryBoundary query={query}>
      {(all) => (
        <Stack>
          <TextInput
            type="search"
            maw={480}
            label={t('search.label')}
            description={t('search.help')}
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={({ key }) => {
              if (key === 'Enter' && matches[0]) void navigate(questionPage(path, 'items', matches[0].id));
            }}
          />
          {matches.length === 0 ? (
            <EmptyState title={t(all.length === 0 ? 'search.noneJudged' : 'search.noMatch')} />
          ) : (
            <DataTable key={search} paged label={t('search.table')} rows={matches} columns={columns} />
          )}
        </Stack>
      )}
    </QueryBoundary>
  );
}
