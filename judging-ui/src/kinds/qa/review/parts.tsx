import { Anchor, Badge, Group, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { useTask } from '../../../campaigns/scope';
import { CorpusPanel } from '../../../corpus/CorpusPanel';
import { PANEL_KEYS } from '../../../judging/logic/keymap';
import { LabelBadge } from '../../LabelBadge';
import { ItemDocument } from './ItemDocument';
import { KeyButton } from '../../../judging/adjudication/keys';
import { questionPage } from '../../../judging/adjudication/queries';
import type { Item, QuestionView } from './question-view';
import classes from './review.module.css';

export const textOf = (item: Item): string => item[item.unit] ?? '';

export function QuestionHeading({ view, page }: { view: QuestionView; page?: 'items' | 'classes' }): ReactElement {
  const { t } = useTranslation(['adjudication', 'corpus']);
  const { path, campaign, task } = useTask();
  const { id, text, type, answers, source } = view.question;
  const [searching, setSearching] = useState(false);
  return (
    <div data-takes-keys={searching || undefined}>
      <Title order={2} lang={campaign.language}>
        {id} · {text}
      </Title>
      <Group gap="md" fz="sm">
        <span>{t('known', { answers: answers.join(' | ') || '—' })}</span>
        {source && (
          <span>
            {t('corpus:source', { document: source.document })} <q lang={campaign.language}>{source.answer}</q>
          </span>
        )}
        {page !== 'items' && (
          <Anchor component={Link} to={questionPage(path, 'items', id)} inherit>
            {t('allItems')}
          </Anchor>
        )}
        {page !== 'classes' && type === 'list' && (
          <Anchor component={Link} to={questionPage(path, 'classes', id)} inherit>
            {t('classes.open')}
          </Anchor>
        )}
        {task.hasCorpus && (
          <KeyButton shortcut={PANEL_KEYS.corpus} variant="subtle" size="compact-sm" onPress={() => setSearching(true)}>
            {t('corpus:search')}
          </KeyButton>
        )}
      </Group>
      <CorpusPanel
        path={path}
        language={campaign.language}
        question={view.question}
        opened={searching}
        onClose={() => setSearching(false)}
      />
    </div>
  );
}

export function CitedDocument({ view, item }: { view: QuestionView; item: Item }): ReactElement | null {
  const { language } = useTask().campaign;
  const document = view.documents.find(({ id }) => id === item.document);
  if (!document) return null;
  const passages = item.passage === null ? item.passages : [item.passage];
  // "Yes" and "no" are not quoted from the document.
  const answer = view.question.type === 'yesno' ? null : item.answer;
  return <ItemDocument document={document} passages={passages} answer={answer} language={language} />;
}

export function ItemList({ current, children }: { current: Item; children: ReactNode }): ReactElement {
  const { t } = useTranslation('adjudication');
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <div
      ref={list}
      role="listbox"
      tabIndex={0}
      className={classes.list}
      aria-label={t('items')}
      aria-activedescendant={`item-${current.id}`}
    >
      {children}
    </div>
  );
}

interface RowProps {
  item: Item;
  selected: boolean;
  onSelect: () => void;
  children?: ReactNode;
}

export function ItemRow({ item, selected, onSelect, children }: RowProps): ReactElement {
  const { t } = useTranslation('adjudication');
  const { language } = useTask().campaign;
  const { verdict, dispute } = item;
  return (
    <div id={`item-${item.id}`} role="option" aria-selected={selected} className={classes.row} onClick={onSelect}>
      <Group justify="space-between" wrap="nowrap" align="start" gap="xs">
        <Text component="div" size="sm">
          <Text span lang={language} {...(item.unit === 'answer' ? { fw: 600 } : { inherit: true, fs: 'italic' })}>
            {textOf(item)}
          </Text>{' '}
          · {[t(`units.${item.unit}`), item.document].filter(Boolean).join(', ')}
        </Text>
        {verdict && <LabelBadge label={verdict.label} strong />}
        {dispute && (
          <Badge variant="default" flex="none">
            {t(`disputes.${dispute}`)}
          </Badge>
        )}
      </Group>
      {children}
    </div>
  );
}

export function Opinions({ item }: { item: Item }): ReactElement {
  const { t } = useTranslation('adjudication');
  return (
    <Stack gap={4} mt={4} fz="sm">
      {item.labels.map(({ seat, label, class: name, comment, referred }) => (
        <Group key={seat} gap={6}>
          {t('judge', { seat })} <LabelBadge label={label} />
          {[name, referred && t('referred')].filter(Boolean).join(' · ')}
          {comment && <q>{comment}</q>}
        </Group>
      ))}
      {item.verdict?.adjudicated && (
        <Group gap={6}>
          {t(item.decidedByMe ? 'myDecision' : 'decision')} {item.reason && <q>{item.reason}</q>}
        </Group>
      )}
    </Stack>
  );
}
