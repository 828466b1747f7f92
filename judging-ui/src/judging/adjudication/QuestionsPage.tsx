import { Anchor, Stack, Table, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate } from 'react-router';
import { api, unwrap } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { ScrollingTable } from '../../campaigns/ScrollingTable';
import { usePages } from '../../campaigns/usePages';
import { unaccentedText } from '../logic/search';
import { EmptyState } from '../../base/shared/EmptyState';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { ADJUDICATION, adjudicationKey, questionPage } from './queries';

const COUNTS = ['items', 'disputed', 'adjudicated'] as const;

export function QuestionsPage(): ReactElement {
  const { t } = useTranslation('adjudication');
  const { path } = useTask();
  const navigate = useNavigate();
  const [search, setSearch] = useState('');
  const query = useQuery({
    gcTime: 0,
    queryKey: adjudicationKey(path, 'questions'),
    queryFn: () => unwrap(api.GET(`${ADJUDICATION}/questions`, { params: { path } })),
  });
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
  const { shown, pager, rewind } = usePages(matches);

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
            onChange={(event) => {
              setSearch(event.currentTarget.value);
              rewind();
            }}
            onKeyDown={({ key }) => {
              if (key === 'Enter' && matches[0]) void navigate(questionPage(path, 'items', matches[0].id));
            }}
          />
          {matches.length === 0 ? (
            <EmptyState title={t(all.length === 0 ? 'search.noneJudged' : 'search.noMatch')} />
          ) : (
            <ScrollingTable label={t('search.table')}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t('search.question')}</Table.Th>
                  {COUNTS.map((name) => (
                    <Table.Th key={name} ta="right">
                      {t(`search.${name}`)}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {shown.map((line) => (
                  <Table.Tr key={line.id}>
                    <Table.Td>
                      <Anchor component={Link} to={questionPage(path, 'items', line.id)} inherit>
                        {line.id} · {line.text}
                      </Anchor>
                    </Table.Td>
                    {COUNTS.map((name) => (
                      <Table.Td key={name} ta="right">
                        {line[name]}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </ScrollingTable>
          )}
          {pager}
        </Stack>
      )}
    </QueryBoundary>
  );
}
