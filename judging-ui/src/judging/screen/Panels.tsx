import { Table, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, Markdown, PageLink, QueryBoundary } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { CorpusPanel } from '../../corpus/CorpusPanel';
import { formOf } from '../../kinds/forms';
import type { Overview, WorkSource } from '../work-sources';
import { ACTION_KEYS, type Panel, PANEL_KEYS } from '../logic/keymap';
import type { QuestionView } from '../logic/question-view';
import { extrasFor } from './ActionButtons';
import { KeyLine } from './KeyLine';

interface Props {
  role: WorkSource['role'];
  panel: Panel | null;
  overview: UseQueryResult<Overview>;
  question: QuestionView['question'] | undefined;
  onClose: () => void;
}

/** Not redrawn while all are closed. */
export const Panels = memo(
  function Panels({ role, panel, overview, question, onClose }: Props): ReactElement {
    const { t } = useTranslation('judging');
    const { campaign, task, path } = useTask();
    const { language } = campaign;
    const { guidelines } = task;
    const knownAnswers = question?.answers ?? [];
    const dialog = { onClose, size: 'xl' };
    return (
      <>
        <CorpusPanel
          path={path}
          language={language}
          question={question}
          onClose={onClose}
          opened={panel === 'corpus'}
        />
        <Dialog {...dialog} opened={panel === 'questions'} title={t(`${role}.questions`)}>
          <QueryBoundary query={overview}>
            {({ questions }) => <QuestionList questions={questions} language={language} onChoose={onClose} />}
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
          <KeyHelp role={role} />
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
  const hasTypes = new Set(questions.map(({ type }) => type)).size > 1;
  if (questions.length === 0) return <Text>{t('list.none')}</Text>;
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th colSpan={2}>{t('list.question')}</Table.Th>
          {hasTypes && <Table.Th>{t('list.type')}</Table.Th>}
          <Table.Th ta="right">{t('progress')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {questions.map(({ id, text, type, done, total }) => (
          <Table.Tr key={id}>
            <Table.Td c="dimmed">{id}</Table.Td>
            <Table.Td lang={language}>
              <PageLink to={`?${new URLSearchParams({ question: id })}`} inherit onClick={onChoose}>
                {text}
              </PageLink>
            </Table.Td>
            {hasTypes && <Table.Td>{t(`types.${type}`)}</Table.Td>}
            <Table.Td ta="right" fw={done < total ? 700 : undefined}>{`${done}\u00a0/\u00a0${total}`}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function KeyHelp({ role }: Pick<Props, 'role'>): ReactElement {
  const { t } = useTranslation(['judging', 'corpus']);
  const { task } = useTask();
  const form = formOf(task);
  return (
    <Table captionSide="top" verticalSpacing={5}>
      <Table.Caption ta="left">{t('help.layouts')}</Table.Caption>
      <Table.Tbody>
        <form.KeyHelp />
        <KeyLine keys={[t('keys.backspace')]}>{t('help.undo')}</KeyLine>
        {extrasFor(role, task).map((type) => (
          <KeyLine key={type} keys={[ACTION_KEYS[type]]}>
            {t(`help.${type}`)}
          </KeyLine>
        ))}
        {task.hasCorpus && <KeyLine keys={[PANEL_KEYS.corpus]}>{t('corpus:panel.help')}</KeyLine>}
        <KeyLine keys={[PANEL_KEYS.questions]}>{t(`${role}.questions`)}</KeyLine>
        <KeyLine keys={[PANEL_KEYS.guidelines]}>{t('guidelines.title')}</KeyLine>
        <KeyLine keys={[PANEL_KEYS.help, '?']}>{t('help.this')}</KeyLine>
        <KeyLine keys={[t('keys.escape')]}>{t('help.escape')}</KeyLine>
      </Table.Tbody>
    </Table>
  );
}
