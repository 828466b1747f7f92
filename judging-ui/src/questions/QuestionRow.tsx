import { Button, Group, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { RowButton, useUrlFilters } from '../base/ui';
import { isJudged, organizes, useTask } from '../campaigns/scope';
import { corpusPage } from '../corpus/queries';
import { useRuns } from '../runs/queries';
import { ReopenDialog } from '../judging/supervision/ReopenDialog';
import type { ListedQuestion } from './queries';
import { tagsOf } from './question-form';
import { ReportDialog } from './ReportDialog';
import { DeleteDialog, WithdrawalDialog } from './removal-dialogs';
import { SourceLink } from './SourceLink';
import { hasTypes } from '../kinds/queries';

/** Once a task has runs, its questions can only be withdrawn. */
function WithoutRuns({ children }: { children: ReactElement }): ReactElement | null {
  const { data, isPending } = useRuns();
  return isPending || data?.some(({ status }) => status === 'checking' || status === 'accepted') ? null : children;
}

export function QuestionRow({ question }: { question: ListedQuestion }): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns', 'supervision']);
  const { campaign, task, path } = useTask();
  const url = useUrlFilters<'edit'>();
  const [dialog, setDialog] = useState<'withdraw' | 'delete' | 'report' | 'reopen' | null>(null);
  const close = (): void => setDialog(null);
  const { id, type, text, expectedCount, answers, source, withdrawn, rewordingOf } = question;
  const remarks = [
    expectedCount !== null && t('expected', { count: expectedCount }),
    rewordingOf && t('rewording', { id: rewordingOf }),
    withdrawn && t('withdrawn', { reason: withdrawn }),
    ...tagsOf(question),
  ].filter(Boolean);
  const action = (label: string, onClick: () => void): ReactElement => (
    <RowButton name={`${label} ${id}`} onClick={onClick}>
      {label}
    </RowButton>
  );

  return (
    <Table.Tr>
      <Table.Th scope="row">{id}</Table.Th>
      {hasTypes(task) && <Table.Td>{t(`campaigns:types.${type}`)}</Table.Td>}
      <Table.Td>
        <Text inherit lang={campaign.language} td={withdrawn ? 'line-through' : undefined}>
          {text}
        </Text>
        {remarks.length > 0 && (
          <Text size="xs" c="dimmed" lineClamp={withdrawn ? undefined : 2}>
            {remarks.join(' · ')}
          </Text>
        )}
      </Table.Td>
      {answers && (
        <Table.Td>
          <span lang={campaign.language}>{answers.join(' · ')}</span>
          {source && (
            <Text size="xs">
              <SourceLink question={id} source={source} />
            </Text>
          )}
        </Table.Td>
      )}
      <Table.Td>
        <Group gap={0} wrap="nowrap" justify="flex-end" w="max-content" ml="auto">
          {organizes(task) ? (
            <>
              {action(t('edit'), () => url.set({ edit: id }))}
              {task.hasCorpus && (
                <Button
                  component={Link}
                  to={corpusPage(path, { q: text, question: id })}
                  variant="subtle"
                  size="compact-sm"
                  aria-label={`${t('lookUp')} ${id}`}
                >
                  {t('lookUp')}
                </Button>
              )}
              {action(t(withdrawn ? 'restore.button' : 'withdraw.button'), () => setDialog('withdraw'))}
              {task.timeline.questionsReleased &&
                isJudged(task) &&
                !withdrawn &&
                action(t('supervision:reopen.button'), () => setDialog('reopen'))}
              <WithoutRuns>{action(t('delete.button'), () => setDialog('delete'))}</WithoutRuns>
            </>
          ) : (
            !withdrawn && action(t('report.button'), () => setDialog('report'))
          )}
        </Group>
        {dialog === 'withdraw' && <WithdrawalDialog question={question} onClose={close} />}
        {dialog === 'delete' && <DeleteDialog question={question} onClose={close} />}
        {dialog === 'reopen' && <ReopenDialog id={id} onClose={close} />}
        {dialog === 'report' && <ReportDialog question={question} onClose={close} />}
      </Table.Td>
    </Table.Tr>
  );
}
