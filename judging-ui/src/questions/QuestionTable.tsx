import { Group, Stack, Text, TextInput } from '@mantine/core';
import { SearchIcon } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { keyTexts } from '../../../src/evaluation/answer-groups';
import { countEach } from '../../../src/evaluation/collections';
import { DataTable, EmptyState, Hint, Pager, UrlFilter, useUrlFilters } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { tagOf } from '../results/columns';
import type { ListedQuestion } from './queries';
import { tagsOf } from './question-form';
import { QuestionActions } from './QuestionActions';
import { QuestionFields } from './QuestionFields';
import { QuestionImage } from './QuestionImage';
import { SourceLink } from './SourceLink';
import { hasTypes, optionColumnsOf, useKind } from '../kinds/queries';

interface State {
  value: string;
  label: string;
  holds: (question: ListedQuestion) => unknown;
}

const PAGE_SIZE = 50;

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').replace(/’/g, "'").toLowerCase();

export function QuestionTable({ questions, withKey }: { questions: ListedQuestion[]; withKey: boolean }): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns']);
  const url = useUrlFilters<'search' | 'type' | 'tag' | 'show'>();
  const { campaign, task } = useTask();
  const isTyped = hasTypes(task);
  const noAnswer = useKind()?.key?.noAnswer?.value;
  // The address follows a render late, which would move the caret.
  const [search, setSearch] = useState(url.get('search'));
  const index = useMemo(
    () =>
      questions.map((question) => ({
        question,
        tags: tagsOf(question),
        words: folded([question.id, question.text, ...(question.answers ?? [])].join(' ')),
      })),
    [questions],
  );
  const states: State[] = [
    { value: 'counted', label: t('states.counted'), holds: ({ withdrawn }) => !withdrawn },
    { value: 'withdrawn', label: t('states.withdrawn'), holds: ({ withdrawn }) => withdrawn },
  ];
  if (withKey && noAnswer)
    states.push({ value: 'nil', label: noAnswer, holds: ({ answers }) => answers?.includes(noAnswer) });
  if (withKey)
    states.push({ value: 'no-key', label: t('states.no-key'), holds: ({ answers }) => answers?.length === 0 });

  const type = url.get('type');
  const tag = url.get('tag');
  const wanted = folded(search.trim());
  const state = states.find(({ value }) => value === url.get('show'));
  const found = index.filter(
    (entry) =>
      (!type || entry.question.type === type) &&
      (!tag || entry.tags.includes(tag)) &&
      (!state || state.holds(entry.question)) &&
      entry.words.includes(wanted),
  );
  const withdrawnCount = found.filter(({ question }) => question.withdrawn).length;
  const pages = Math.ceil(found.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(parseInt(url.get('page')) || 1, pages));

  const filter = (name: 'type' | 'tag' | 'show', options: { value: string; label: string }[]): ReactElement => (
    <UrlFilter name={name} label={t(`filters.${name}`)} any={t(`filters.any.${name}`)} options={options} />
  );
  // A tag such as a source's address has a value per question: a menu of thousands helps nobody.
  const offeredTags = useMemo(() => {
    const all = [...new Set(index.flatMap((entry) => entry.tags))].sort();
    const sizes = countEach(all.map(tagOf));
    return all.filter((one) => (sizes.get(tagOf(one)) ?? 0) <= 200 && one.length <= 120);
  }, [index]);
  const tagOptions = [...new Set([...offeredTags, ...(tag ? [tag] : [])])].map((value) => ({ value, label: value }));
  const types = task.questionTypes.map((value) => ({ value, label: t(`campaigns:types.${value}`) }));
  const answersOf = ({ id, answers = [], answerGroups, source }: ListedQuestion): ReactElement => (
    <>
      <span lang={campaign.language}>{keyTexts({ answers, answerGroups }).join(' · ')}</span>
      {source && (
        <Text size="xs">
          <SourceLink question={id} source={source} />
        </Text>
      )}
    </>
  );

  return (
    <Stack>
      <Group gap="sm">
        <TextInput
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          leftSection={<SearchIcon size={16} aria-hidden />}
          w={280}
          value={search}
          onChange={({ currentTarget: { value } }) => {
            setSearch(value);
            url.set({ search: value, page: '' });
          }}
        />
        {isTyped && filter('type', types)}
        {tagOptions.length > 0 && filter('tag', tagOptions)}
        {filter(
          'show',
          states.map(({ value, label }) => ({ value, label })),
        )}
        <Hint role="status">
          {t('count', { count: found.length })}
          {withdrawnCount > 0 && `, ${t('withdrawnCount', { count: withdrawnCount })}`}
        </Hint>
      </Group>
      {found.length === 0 && <EmptyState icon={SearchIcon} title={t('noMatch')} />}
      <DataTable
        label={t('tab')}
        rows={found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ question }) => question)}
        keyOf={({ id }) => id}
        actions={(question) => <QuestionActions question={question} />}
        columns={[
          { header: t('id'), isRowHeader: true, cell: ({ id }) => id },
          isTyped && { header: t('type'), cell: (question) => t(`campaigns:types.${question.type}`) },
          { header: t('question'), cell: (question) => <Wording question={question} /> },
          withKey && { header: t('key'), w: '24%', cell: answersOf },
        ]}
      />
      <Pager page={page} pages={pages} onChange={(next) => url.set({ page: next })} />
    </Stack>
  );
}

function Wording({ question }: { question: ListedQuestion }): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, task } = useTask();
  const lists = optionColumnsOf(useKind());
  const { text, expectedCount, withdrawn, rewordingOf } = question;
  const columns = Object.entries(question.tags ?? question.fields ?? {});
  // These are part of what is asked, and are shown whole.
  const asked = [...lists, ...(task.rules.released ?? [])].map((name) => name.toLowerCase());
  const isAsked = ([name]: [string, string]): boolean => asked.includes(name.toLowerCase());
  const remarks = [
    expectedCount !== null && t('expected', { count: expectedCount }),
    rewordingOf && t('rewording', { id: rewordingOf }),
    withdrawn && t('withdrawn', { reason: withdrawn }),
    ...tagsOf({ tags: Object.fromEntries(columns.filter((column) => !isAsked(column))) }),
  ];
  return (
    <>
      <Text inherit lang={campaign.language} td={withdrawn ? 'line-through' : undefined}>
        {text}
      </Text>
      <QuestionImage task={task.id} question={question.id} />
      <QuestionFields fields={Object.fromEntries(columns.filter(isAsked))} lists={lists} />
      <Text size="xs" c="dimmed" lineClamp={withdrawn ? undefined : 2}>
        {remarks.filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}
