import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { QueryBoundary, useGet, useUrlFilters } from '../../../base/ui';
import { organizes, useTask } from '../../../campaigns/scope';
import { Editor } from './Editor';
import { FindingsCard } from './FindingsCard';
import { NUGGETS } from './queries';
import { QuestionsCard } from './QuestionsCard';
import { TableCard } from './TableCard';

function EditorPage({ question }: { question: string }): ReactElement {
  const { path } = useTask();
  const query = useGet(`${NUGGETS}/questions/{question}`, { path: { ...path, question } }, { gcTime: 0 });
  return <QueryBoundary query={query}>{(sheet) => <Editor sheet={sheet} />}</QueryBoundary>;
}

export function NuggetsTab(): ReactElement {
  const { task } = useTask();
  const question = useUrlFilters<'view'>().get('view');
  if (question) return <EditorPage key={question} question={question} />;
  return (
    <Stack gap="lg">
      <QuestionsCard />
      {organizes(task) && <FindingsCard />}
      {organizes(task) && <TableCard />}
    </Stack>
  );
}
