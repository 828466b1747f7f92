import { Alert, Divider, Grid, Group, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { paths } from '../../../../src/cli/remote/api.generated';
import type { Schemas } from '../../base/api/client';
import { Dialog, Hint, Pager, QueryBoundary, useGet } from '../../base/ui';
import { hasVerdicts, useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { scaleOf, TaskLabel } from '../../kinds/TaskLabel';
import { JUDGING } from './queries';

export type Cell = Omit<paths[`${typeof JUDGING}/confusion`]['get']['parameters']['query'], 'page'>;

interface Props {
  cell: Cell;
  title: string;
  nameOf: (judge: string) => string;
  onClose: () => void;
}

export function CellDialog({ cell, title, nameOf, onClose }: Props): ReactElement {
  const { t } = useTranslation('supervision');
  const { path } = useTask();
  const [page, setPage] = useState(1);
  const top = useRef<HTMLDivElement>(null);
  const query = useGet(
    `${JUDGING}/confusion`,
    { path, query: { ...cell, page } },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const turnTo = (next: string): void => {
    setPage(Number(next));
    top.current?.scrollIntoView({ block: 'center' });
  };
  return (
    <Dialog opened size="60rem" title={title} onClose={onClose}>
      <div ref={top} />
      <QueryBoundary query={query}>
        {({ items, total, withheld, ...paging }) => (
          <Stack gap="sm">
            <Hint>{t('matrix.total', { count: total })}</Hint>
            {withheld > 0 && <Alert role="status">{t('matrix.withheld', { count: withheld })}</Alert>}
            {items.map((item) => (
              <CellItem key={item.id} item={item} nameOf={nameOf} />
            ))}
            <Pager {...paging} onChange={turnTo} />
          </Stack>
        )}
      </QueryBoundary>
    </Dialog>
  );
}

type Item = Schemas['ConfusionItems']['items'][number];

function CellItem({ item, nameOf }: Pick<Props, 'nameOf'> & { item: Item }): ReactElement {
  const { t } = useTranslation('supervision');
  const { campaign, task } = useTask();
  const form = formOf(task);
  const { question, labels, verdict, decision, state } = item;
  const scale = scaleOf(item, task);
  return (
    <article>
      <Divider mb="sm" />
      <Grid>
        <Grid.Col span={{ base: 12, sm: 7 }} lang={campaign.language} style={{ overflowWrap: 'anywhere' }}>
          <Hint>{`${question.id} · ${question.text}`}</Hint>
          <form.Excerpt item={item} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 5 }}>
          <Stack gap={4}>
            {labels.map(({ judge, comment, ...value }) => (
              <Line key={judge} who={nameOf(judge)} comment={comment}>
                <TaskLabel label={value.label} scale={scale} />
                <Text size="xs">{form.detailOf?.(value)}</Text>
              </Line>
            ))}
            {hasVerdicts(task) && (
              <Line who={t(decision ? 'matrix.adjudicated' : 'matrix.verdict')} comment={decision?.comment ?? null}>
                {verdict ? (
                  <TaskLabel label={verdict} scale={scale} strong />
                ) : (
                  <Text size="sm">{t(state === 'disputed' ? 'progress.disputed' : 'progress.awaiting')}</Text>
                )}
              </Line>
            )}
          </Stack>
        </Grid.Col>
      </Grid>
    </article>
  );
}

function Line({ who, comment, children }: { who: string; comment: string | null; children: ReactNode }): ReactElement {
  return (
    <div>
      <Group gap="xs">
        <Text size="sm" miw={130}>
          {who}
        </Text>
        {children}
      </Group>
      {comment !== null && (
        <Hint fs="italic" style={{ overflowWrap: 'anywhere' }}>
          {comment}
        </Hint>
      )}
    </div>
  );
}
