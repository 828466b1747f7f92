import { Anchor, Kbd, Table, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import type { Language } from '../../../../src/evaluation/language';
import { LABELS } from '../../../../src/evaluation/model';
import { CorpusPanel } from '../../corpus/CorpusPanel';
import type { TaskPath } from '../../corpus/queries';
import { Dialog } from '../../shared/Dialog';
import { Markdown } from '../../shared/Markdown';
import { QueryBoundary } from '../../shared/QueryBoundary';
import type { Desk, Overview } from '../desks';
import {
  ACTION_KEYS,
  CHANGE_CLASS_KEY,
  LABEL_KEYS,
  NEW_CLASS_KEY,
  NEXT_QUESTION_KEY,
  type Panel,
  PANEL_KEYS,
} from '../logic/keymap';
import type { Sheet } from '../logic/sheet';
import { LabelBadge } from './LabelBadge';

interface Props {
  role: Desk['role'];
  panel: Panel | null;
  overview: UseQueryResult<Overview>;
  guidelines: string;
  path: TaskPath;
  hasCorpus: boolean;
  question: Sheet['question'] | undefined;
  language: Language;
  onClose: () => void;
}

/** Not redrawn while all are closed. */
export const Panels = memo(
  function Panels({
    role,
    panel,
    overview,
    guidelines,
    path,
    hasCorpus,
    question,
    language,
    onClose,
  }: Props): ReactElement {
    const { t } = useTranslation('judging');
    const knownAnswers = question?.answers ?? [];
    const dialog = { onClose, size: 'xl' };
    return (
      <>
        <CorpusPanel {...{ path, language, question, onClose }} opened={panel === 'corpus'} />
        <Dialog {...dialog} opened={panel === 'questions'} title={t(`${role}.questions`)}>
          <QueryBoundary query={overview}>
            {({ questions }) => <QuestionList {...{ questions, language }} onChoose={onClose} />}
          </QueryBoundary>
        </Dialog>
        <Dialog {...dialog} opened={panel === 'guidelines'} title={t('guidelines.title')}>
          {knownAnswers.length > 0 && (
            <Text mb="sm">
              {t('known', { count: knownAnswers.length })} <b lang={language}>{knownAnswers.join(' · ')}</b>
            </Text>
          )}
          {guidelines ? <Markdown lang={language}>{guidelines}</Markdown> : <Text>{t('guidelines.none')}</Text>}
        </Dialog>
        <Dialog {...dialog} opened={panel === 'help'} title={t('help.title')}>
          <KeyHelp {...{ role, hasCorpus }} />
        </Dialog>
      </>
    );
  },
  (before, after) => before.panel === null && after.panel === null,
);

interface ListProps extends Pick<Overview, 'questions'> {
  language: string;
  onChoose: () => void;
}

function QuestionList({ questions, language, onChoose }: ListProps): ReactElement {
  const { t } = useTranslation('judging');
  if (questions.length === 0) return <Text>{t('list.none')}</Text>;
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th colSpan={2}>{t('list.question')}</Table.Th>
          <Table.Th>{t('list.type')}</Table.Th>
          <Table.Th ta="right">{t('progress')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {questions.map(({ id, text, type, done, total }) => (
          <Table.Tr key={id}>
            <Table.Td c="dimmed">{id}</Table.Td>
            <Table.Td lang={language}>
              <Anchor component={Link} to={`?${new URLSearchParams({ question: id })}`} inherit onClick={onChoose}>
                {text}
              </Anchor>
            </Table.Td>
            <Table.Td>{t(`types.${type}`)}</Table.Td>
            <Table.Td ta="right" fw={done < total ? 700 : undefined}>{`${done}\u00a0/\u00a0${total}`}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function KeyHelp({ role, hasCorpus }: Pick<Props, 'role' | 'hasCorpus'>): ReactElement {
  const { t } = useTranslation(['judging', 'corpus']);
  const line = (keys: string[], text: string | ReactElement): ReactElement => (
    <Table.Tr key={keys.join()}>
      <Table.Th scope="row" style={{ whiteSpace: 'nowrap' }}>
        {keys.map((key) => (
          <Kbd key={key} mr={4}>
            {key}
          </Kbd>
        ))}
      </Table.Th>
      <Table.Td>{text}</Table.Td>
    </Table.Tr>
  );
  return (
    <Table captionSide="top" verticalSpacing={5}>
      <Table.Caption ta="left">
        {t('help.layouts')} {t('examples.question')}
      </Table.Caption>
      <Table.Tbody>
        {LABELS.map((label) =>
          line(
            [LABEL_KEYS[label]],
            <>
              <LabelBadge label={label} /> {t(`meanings.${label}`)}
              <Text size="sm" c="dimmed">
                {t(`examples.${label}`)}
              </Text>
            </>,
          ),
        )}
        {line([ACTION_KEYS.alone], `${t('help.targets')} ${t('help.alone')}`)}
        {line(['←', '→'], t('help.yesNo'))}
        {line(['↑', '↓', 'K', 'J'], t('help.move'))}
        {line([t('keys.backspace')], t('help.undo'))}
        {line([ACTION_KEYS.comment], t('help.comment'))}
        {role === 'judge' &&
          (['refer', 'flag', 'skip'] as const).map((type) => line([ACTION_KEYS[type]], t(`help.${type}`)))}
        {line([ACTION_KEYS.search], t('help.search'))}
        {hasCorpus && line([PANEL_KEYS.corpus], t('corpus:panel.help'))}
        {line([NEXT_QUESTION_KEY], t('help.next'))}
        {line([t('keys.pageUp'), t('keys.pageDown')], t('help.scroll'))}
        {line([t('keys.enter'), 'A–Z', NEW_CLASS_KEY], t('help.pickClass'))}
        {line([CHANGE_CLASS_KEY], t('help.changeClass'))}
        {line([PANEL_KEYS.questions], t(`${role}.questions`))}
        {line([PANEL_KEYS.guidelines], t('guidelines.title'))}
        {line([PANEL_KEYS.help, '?'], t('help.this'))}
        {line([t('keys.escape')], t('help.escape'))}
      </Table.Tbody>
    </Table>
  );
}
