import { Table, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { memo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, Dialog, Markdown, PageLink, QueryBoundary, type TableColumn } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { CorpusPanel } from '../../corpus/CorpusPanel';
import { formOf } from '../../kinds/forms';
import type { Overview, Role } from '../work-sources';
import { ACTION_KEYS, type Panel, PANEL_KEYS } from '../logic/keymap';
import type { QuestionView } from '../logic/question-view';
import { extrasFor } from './ActionButtons';
import { KeyLine } from './KeyLine';

interface Props {
  role: Role;
  panel: Panel | null;
  overview: UseQueryResult<Overview>;
  question: QuestionView['question'] | undefined;
  onClose: () => void;
}

/** Not redrawn while all are closed. */
export const Panels = memo(
  function Panels({ role, panel, overview, question, onClose }: Props): ReactElement {
    const { t } = useTranslation('judging');
    const { campaign, task } = useTask();
    const { language } = campaign;
    const { guidelines } = task;
    const knownAnswers = question?.answers ?? [];
    const dialog = { onClose, size: 'xl' };
    return (
      <>
        <CorpusPanel question={question} onClose={onClose} opened={panel === 'corpus'} />
        <Dialog {...dialog} opened={panel === 'questions'} title={t(`${role}.questions`)}>
          <QuestionList role={role} overview={overview} onClose={onClose} />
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

type Line = Overview['questions'][number];

function QuestionList({ role, overview, onClose }: Pick<Props, 'role' | 'overview' | 'onClose'>): ReactElement {
  const { t } = useTranslation('judging');
  const { language } = useTask().campaign;
  const hasTypes = new Set(overview.data?.questions.map(({ type }) => type)).size > 1;
  const linkTo = ({ id, text }: Line): ReactElement => (
    <PageLink to={`?${new URLSearchParams({ question: id })}`} inherit lang={language} onClick={onClose}>
      {text}
    </PageLink>
  );
  const progressOf = ({ done, total }: Line): ReactElement => (
    <Text inherit fw={done < total ? 700 : undefined}>{`${done}\u00a0/\u00a0${total}`}</Text>
  );
  const columns: (TableColumn<Line> | false)[] = [
    { header: t('list.question'), c: 'dimmed', cell: ({ id }) => id },
    { header: t('list.text'), cell: linkTo },
    hasTypes && { header: t('list.type'), cell: ({ type }) => t(`types.${type}`) },
    { header: t('progress'), ta: 'right', cell: progressOf },
  ];
  return (
    <QueryBoundary query={overview}>
      {({ questions }) => (
        <DataTable label={t(`${role}.questions`)} rows={questions} columns={columns} empty={t('list.none')} />
      )}
    </QueryBoundary>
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
