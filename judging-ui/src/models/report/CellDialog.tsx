import { Alert, Divider, Grid, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, Hint, Pager, QueryBoundary, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { MODELS } from '../queries';

export interface OpenCell {
  /** Its id. */
  model: string;
  cell: { unit: string; verdict: string; label: string };
  title: string;
}

export function CellDialog({ model, cell, title, onClose }: OpenCell & { onClose: () => void }): ReactElement {
  const { t } = useTranslation('models');
  const { campaign, task, path } = useTask();
  const form = formOf(task);
  const [page, setPage] = useState(1);
  const top = useRef<HTMLDivElement>(null);
  const query = useGet(
    `${MODELS}/{model}/confusion`,
    { path: { ...path, model }, query: { ...cell, page } },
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
          <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
            <Hint>{t('matrix.total', { count: total })}</Hint>
            {withheld > 0 && <Alert role="status">{t('matrix.withheld', { count: withheld })}</Alert>}
            {items.map((item) => (
              <article key={item.id}>
                <Divider mb="sm" />
                <Grid>
                  <Grid.Col span={{ base: 12, sm: 7 }} lang={campaign.language}>
                    <Hint>{`${item.question.id} · ${item.question.text}`}</Hint>
                    <form.Excerpt item={item} />
                  </Grid.Col>
                  <Grid.Col span={{ base: 12, sm: 5 }}>
                    <Hint>{t(item.reason === null ? 'matrix.noReason' : 'matrix.reason')}</Hint>
                    <Text size="sm">{item.reason}</Text>
                  </Grid.Col>
                </Grid>
              </article>
            ))}
            <Pager {...paging} onChange={turnTo} />
          </Stack>
        )}
      </QueryBoundary>
    </Dialog>
  );
}
