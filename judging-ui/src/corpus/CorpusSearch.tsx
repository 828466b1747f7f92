import { Button, Group, Progress, Stack, Text, TextInput, UnstyledButton } from '@mantine/core';
import { SearchIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Language } from '../../../src/evaluation/language';
import type { Schemas } from '../base/api/client';
import { EmptyState, Hint, QueryBoundary, useGet } from '../base/ui';
import classes from './corpus.module.css';
import { marked } from './marked';
import type { CorpusDocument, TaskPath } from './queries';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/corpus';
const MOST_HITS = 30;

/** The query, and the id of the open document. Either may be empty. */
export interface View {
  q: string;
  document: string;
}

interface Props {
  path: TaskPath;
  language: Language;
  view: View;
  onView: (view: View) => void;
  children: (document: CorpusDocument) => ReactNode;
}

/** A search field, its hits on the left, and the open document on the right. */
export function CorpusSearch(props: Props): ReactElement {
  const { t } = useTranslation('corpus');
  const { view, onView } = props;
  const [draft, setDraft] = useState({ from: view.q, text: view.q });
  const typed = draft.from === view.q ? draft.text : view.q;
  return (
    <Stack gap="sm" className={classes.marks}>
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          onView({ q: typed.trim(), document: '' });
        }}
      >
        <Group gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            role="searchbox"
            autoComplete="off"
            data-autofocus
            aria-label={t('search')}
            placeholder={t('search')}
            leftSection={<SearchIcon size={16} aria-hidden />}
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onChange={(event) => setDraft({ from: view.q, text: event.currentTarget.value })}
          />
          <Button type="submit">{t('submit')}</Button>
        </Group>
      </form>
      {view.q || view.document ? (
        <div className={classes.columns}>
          <div>{view.q ? <Results {...props} /> : <Hint>{t('how')}</Hint>}</div>
          <div>
            {view.document ? <OpenDocument key={view.document} {...props} /> : <EmptyState title={t('choose')} />}
          </div>
        </div>
      ) : (
        <EmptyState icon={SearchIcon} title={t('search')} description={t('how')} />
      )}
    </Stack>
  );
}

function OpenDocument({ path, view, children }: Props): ReactElement {
  const query = useGet(`${ROUTE}/document`, { path, query: { id: view.document, q: view.q } });
  return <QueryBoundary query={query}>{children}</QueryBoundary>;
}

function Results({ path, language, view, onView }: Props): ReactElement {
  const { t } = useTranslation('corpus');
  const params = { path, query: { q: view.q, limit: MOST_HITS } };
  // It asks again for as long as the corpus is being indexed.
  const search = useGet(`${ROUTE}/search`, params, {
    refetchInterval: ({ state }) => (state.data?.indexing ? 1000 : false),
  });
  const summaryOf = ({ indexing, hits: { length: count } }: Schemas['SearchResults']): string => {
    if (indexing) return t('indexing', indexing);
    if (count === 0) return t('noHit');
    return count < MOST_HITS ? t('count', { count }) : t('best', { number: count });
  };
  return (
    <QueryBoundary query={search}>
      {(found) => (
        <Stack gap={4}>
          <Hint role="status">{summaryOf(found)}</Hint>
          {found.indexing && (
            <Progress
              aria-label={summaryOf(found)}
              value={(100 * found.indexing.done) / Math.max(1, found.indexing.total)}
            />
          )}
          {found.hits.length > 0 && (
            <ol className={classes.hits} aria-label={t('hits')}>
              {found.hits.map(({ id, title, snippet }) => (
                <li key={id} lang={language}>
                  <UnstyledButton
                    className={classes.hit}
                    aria-current={id === view.document}
                    onClick={() => onView({ ...view, document: id })}
                  >
                    <Text component="span" display="block" size="sm" fw={600}>
                      {[title, id].filter(Boolean).join(' · ')}
                    </Text>
                    {marked(snippet.text, { query: snippet.marks })}
                  </UnstyledButton>
                </li>
              ))}
            </ol>
          )}
        </Stack>
      )}
    </QueryBoundary>
  );
}
