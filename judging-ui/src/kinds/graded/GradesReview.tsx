import { Group, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/schemas';
import { ErrorAlert, QueryBoundary, useArchived } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { useDecide, useQuestionView } from '../../judging/adjudication/queries';
import { ShortcutButton } from '../../judging/adjudication/ShortcutButton';
import { TextDialog } from '../../judging/screen/TextDialog';
import { useKeys } from '../../judging/screen/use-keys';
import type { ReviewProps } from '../item-form';
import { scalesIn } from '../scales';
import { GradedSheet } from './GradedSheet';
import { GradeLabel } from './GradeLabel';
import { type GradeCommand, type Move, sheetCommandFor } from './keys';
import { type Cursor, findRow, FIRST, moved } from './moves';
import { takeSelection } from './selection';
import { SheetPager } from './SheetPager';
import { scrollText } from './sight';
import { type Grade, sheetsOf } from './texts';
import { useSlipGuard } from './use-slip-guard';

type QuestionView = Schemas['GradedAdjudicatorView'];

/** A question's judged rows, to decide or overrule. */
export function GradesReview(props: ReviewProps): ReactElement {
  return (
    <QueryBoundary query={useQuestionView<QuestionView>(props.question)}>
      {(view) => <Ruling {...props} view={view} />}
    </QueryBoundary>
  );
}

function Ruling(props: ReviewProps & { view: QuestionView }): ReactElement {
  const { view, question, only, onDecided, onSameLabel, children } = props;
  const { t } = useTranslation(['graded', 'adjudication']);
  const { campaign, task } = useTask();
  const scales = scalesIn(task);
  const area = useRef<HTMLDivElement>(null);
  const sheets = useMemo(() => {
    const items = view.items.filter(({ id }) => only?.includes(id) ?? true);
    const rows = items.map((item) => ({ ...item, choice: item.verdict, opinions: item.labels }));
    return sheetsOf(rows, view.documents);
  }, [view, only]);
  const [shownId, setShownId] = useState<string>();
  const [overruling, setOverruling] = useState<Grade | null>(null);
  const decide = useDecide<QuestionView>(question);
  const guard = useSlipGuard();
  const isDisputed = ({ dispute }: QuestionView['items'][number]): boolean => dispute !== null;
  const cursor = findRow(sheets, ({ id }) => id === shownId) ?? findRow(sheets, isDisputed) ?? FIRST;
  const sheet = sheets[cursor.sheet];
  const row = sheet?.rows[cursor.row];
  const busy = decide.isPending || overruling !== null;
  const closed = useArchived() || busy;

  const goTo = (to: Cursor): void => setShownId(sheets[to.sheet]?.rows[to.row]?.id);

  function send(item: string, choice: Grade | null, comment?: string): void {
    decide.mutate([{ item, grade: null, ...choice, comment }], {
      onSuccess(after) {
        setOverruling(null);
        onDecided?.(after?.items.find(({ id }) => id === item)?.verdict?.grade);
      },
    });
  }

  function give(grade: string, id = row?.id): void {
    const item = sheet?.rows.find((one) => one.id === id);
    if (!item || closed || guard.isRepeat(grade)) return;
    // In a sample, a grade brings the next item.
    if (onDecided) guard.expect(grade);
    setShownId(item.id);
    const choice = { grade, evidence: takeSelection(area.current) };
    if (grade === item.verdict?.grade) onSameLabel?.();
    else if ((item.standing ?? grade) !== grade) setOverruling(choice);
    else send(item.id, choice);
  }

  function run(command: Move | GradeCommand): void {
    if (command.type === 'grade') return give(command.grade);
    const { type, by } = command;
    if (type === 'scroll') scrollText(area.current, by);
    else goTo(moved(sheets, cursor, { type, by }));
  }
  const scale = scales.find(({ id }) => id === row?.scale);
  useKeys(!busy, (press) => sheetCommandFor(press, scale), run);
  if (!sheet || !row) return <Text>{t('adjudication:gone')}</Text>;

  const nextDispute = findRow(sheets, (one) => one !== row && isDisputed(one), cursor);
  return (
    <Stack ref={area} gap="sm" aria-busy={decide.isPending} data-review={question}>
      <Group justify="space-between">
        <Title order={2} lang={campaign.language}>
          {view.question.id} · {view.question.text}
        </Title>
        {sheets.length > 1 && (
          <SheetPager place={cursor.sheet} total={sheets.length} onTurn={(by) => run({ type: 'text', by })} />
        )}
      </Group>
      <GradedSheet
        {...sheet}
        scales={scales}
        language={campaign.language}
        question={view.question.text}
        current={row.id}
        disabled={closed}
        onGrade={(id, grade) => give(grade, id)}
        onSelect={setShownId}
      >
        <Text size="sm" role="status">
          {row.verdict && (
            <>
              {t('verdict')} <GradeLabel label={row.verdict.grade} scale={row.scale} strong />{' '}
              {row.reason && <q>{row.reason}</q>}
            </>
          )}
        </Text>
        {!overruling && <ErrorAlert error={decide.error} />}
        <Group gap={6}>
          {children}
          {nextDispute && (
            <ShortcutButton onlyReads shortcut="D" disabled={busy} onClick={() => goTo(nextDispute)}>
              {t('nextDispute')}
            </ShortcutButton>
          )}
          {row.decidedByMe && (
            <ShortcutButton shortcut="Backspace" disabled={busy} onClick={() => send(row.id, null)}>
              {t('adjudication:undo')}
            </ShortcutButton>
          )}
        </Group>
      </GradedSheet>
      {overruling && (
        <TextDialog
          purpose="overrule"
          label={overruling.grade}
          scale={row.scale}
          action={decide}
          onSubmit={(reason) => send(row.id, overruling, reason)}
          onClose={() => setOverruling(null)}
        >
          {row.statement && <q>{row.statement}</q>}
        </TextDialog>
      )}
    </Stack>
  );
}
