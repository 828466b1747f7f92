import { Badge, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { FlagIcon } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import {
  ConflictAlert,
  DateTime,
  EmptyState,
  ErrorAlert,
  Hint,
  QueryBoundary,
  Section,
  TextBox,
  useEdit,
  useUrlFilters,
} from '../base/ui';
import { organizes, useTask } from '../campaigns/scope';
import { type ListedQuestion, TASK_ROUTE, useReports } from './queries';
import { QuestionImage } from './QuestionImage';
import { WithdrawalDialog } from './WithdrawalDialog';

interface QuestionReportProps {
  report: Schemas['QuestionReport'];
  /** Absent once it is deleted. */
  question?: ListedQuestion;
}

const AS_TYPED = { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' } as const;

export function QuestionReports({ questions }: { questions: ListedQuestion[] }): ReactElement {
  const { t } = useTranslation('questions');
  return (
    <QueryBoundary query={useReports()}>
      {(reports) => (
        <Stack>
          {reports.length === 0 && (
            <EmptyState icon={FlagIcon} title={t('reports.none')} description={t('reports.how')} />
          )}
          {reports.map((report) => (
            <ReportCard key={report.id} report={report} question={questions.find(({ id }) => id === report.question)} />
          ))}
        </Stack>
      )}
    </QueryBoundary>
  );
}

function ReportCard({ report, question }: QuestionReportProps): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, task } = useTask();
  const { question: id, team, judge } = report;
  const title = team === null ? t('reports.fromJudge', { id, judge: judge ?? '' }) : t('reports.heading', { id, team });
  const badge = (
    <Badge color={report.closed ? 'gray' : 'yellow'}>{t(report.closed ? 'reports.closed' : 'reports.waiting')}</Badge>
  );
  return (
    <Section title={title} aside={badge}>
      <Hint>
        {question && <span lang={campaign.language}>{question.text} · </span>}
        <DateTime value={report.createdAt} />
      </Hint>
      <QuestionImage task={task.id} question={id} />
      <Text style={AS_TYPED}>{report.message}</Text>
      {report.reply && report.repliedAt && (
        <Paper withBorder p="sm">
          <Hint>
            {t('reports.replied')} · <DateTime value={report.repliedAt} />
          </Hint>
          <Text style={AS_TYPED}>{report.reply}</Text>
        </Paper>
      )}
      {organizes(task) && !campaign.archived && !report.closed && <AnswerForm report={report} question={question} />}
    </Section>
  );
}

function AnswerForm({ report, question }: QuestionReportProps): ReactElement {
  const { t } = useTranslation('questions');
  const { path } = useTask();
  const url = useUrlFilters<'edit'>();
  const [withdrawing, setWithdrawing] = useState(false);
  const closing = useRef(false);
  // A judge has no page on which to read a reply.
  const canReply = report.team !== null;
  const { form, ...saving } = useEdit({
    stored: { reply: report.reply },
    formOf: () => ({ reply: '' }),
    fieldsOf: ({ reply }) => ({ reply: reply.trim() }),
    send: ({ reply, base }) =>
      unwrap(
        api.PATCH(`${TASK_ROUTE}/question-reports/{report}`, {
          params: { path: { ...path, report: report.id } },
          body: { reply, base, closed: closing.current || undefined },
        }),
      ),
  });
  const reply = form.values.reply.trim();

  function answer(close: boolean): void {
    closing.current = close;
    saving.submit();
  }

  return (
    <Stack gap="xs">
      {canReply && (
        <TextBox
          label={t(report.reply ? 'reports.newReply' : 'reports.reply')}
          description={t('reports.replyHelp')}
          {...form.getInputProps('reply')}
        />
      )}
      <ConflictAlert saving={saving} nameField={() => ({ label: t('reports.reply') })} />
      <ErrorAlert error={saving.error} />
      <Group gap="xs">
        <Button loading={saving.isPending} onClick={() => answer(true)}>
          {t(reply ? 'reports.replyAndClose' : 'reports.close')}
        </Button>
        {canReply && (
          <Button variant="default" disabled={!reply || saving.isPending} onClick={() => answer(false)}>
            {t('reports.replyOnly')}
          </Button>
        )}
        {question && (
          <Button variant="subtle" ml="auto" onClick={() => url.set({ edit: question.id })}>
            {t('form.edit', { id: question.id })}
          </Button>
        )}
        {question && !question.withdrawn && (
          <Button variant="subtle" onClick={() => setWithdrawing(true)}>
            {t('reports.withdraw')}
          </Button>
        )}
      </Group>
      {question && withdrawing && <WithdrawalDialog question={question} onClose={() => setWithdrawing(false)} />}
    </Stack>
  );
}
