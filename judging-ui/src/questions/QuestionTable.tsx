import { Group, NativeSelect, Stack, Table, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { QUESTION_TYPES } from '../../../src/evaluation/model';
import type { Schemas } from '../api/client';
import { useCampaign } from '../campaigns/scope';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { usePages } from '../campaigns/usePages';
import { EmptyState } from '../shared/EmptyState';

export type ListedQuestion = Schemas['ReleasedQuestion'] & Partial<Schemas['Question']>;

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').replace(/’/g, "'").toLowerCase();

export function QuestionTable({ questions, withKey }: { questions: ListedQuestion[]; withKey: boolean }): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns']);
  const [search, setSearch] = useState('');
  const [type, setType] = useState('');
  const found = questions.filter(
    (question) =>
      (!type || question.type === type) &&
      folded([question.id, question.text, ...(question.answers ?? [])].join(' ')).includes(folded(search.trim())),
  );
  const { shown, pager, rewind } = usePages(found);
  const types = QUESTION_TYPES.flatMap((value) => {
    const { length } = questions.filter((question) => question.type === value);
    return length > 0 ? { value, label: `${t(`campaigns:types.${value}`)} (${length})` } : [];
  });

  return (
    <Stack>
      <Group gap="sm" onChange={rewind}>
        <TextInput
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          leftSection={<IconSearch size={16} aria-hidden />}
          w={300}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <NativeSelect
          aria-label={t('type')}
          data={[{ value: '', label: t('allTypes') }, ...types]}
          value={type}
          onChange={(event) => setType(event.currentTarget.value)}
        />
        <Text size="sm" c="dimmed" role="status">
          {t('count', { count: found.length })}
        </Text>
        {withKey && (
          <Text size="sm" c="dimmed" ml="auto">
            {t('keyIsSecret')}
          </Text>
        )}
      </Group>
      {found.length === 0 ? (
        <EmptyState icon={IconSearch} title={t('noMatch')} />
      ) : (
        <ScrollingTable label={t('tab')}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t('id')}</Table.Th>
              <Table.Th>{t('type')}</Table.Th>
              <Table.Th>{t('question')}</Table.Th>
              {withKey && <Table.Th w="32%">{t('key')}</Table.Th>}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((question) => (
              <QuestionRow key={question.id} question={question} />
            ))}
          </Table.Tbody>
        </ScrollingTable>
      )}
      {pager}
    </Stack>
  );
}

function QuestionRow({ question }: { question: ListedQuestion }): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns']);
  const { language } = useCampaign();
  const { id, type, text, expectedCount, answers, withdrawn, rewordingOf } = question;
  const remarks = [
    expectedCount !== null && t('expected', { count: expectedCount }),
    rewordingOf && t('rewording', { id: rewordingOf }),
    withdrawn && t('withdrawn', { reason: withdrawn }),
  ].filter(Boolean);
  return (
    <Table.Tr>
      <Table.Th scope="row">{id}</Table.Th>
      <Table.Td>{t(`campaigns:types.${type}`)}</Table.Td>
      <Table.Td>
        <Text inherit lang={language} td={withdrawn ? 'line-through' : undefined}>
          {text}
        </Text>
        {remarks.length > 0 && (
          <Text size="xs" c="dimmed">
            {remarks.join(' · ')}
          </Text>
        )}
      </Table.Td>
      {answers && <Table.Td lang={language}>{answers.join(' · ')}</Table.Td>}
    </Table.Tr>
  );
}
