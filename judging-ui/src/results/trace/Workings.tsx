import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TRACE_COLUMN } from '../../../../src/evaluation/trace';
import type { Schemas } from '../../base/api/client';
import { Details } from '../../base/ui';
import { Trace } from './Trace';

const EVIDENCE_COLUMN = 'evidence';

interface Props {
  task: string;
  responses: Schemas['JudgedResponse'][];
}

/** The further columns of a run's responses to one question, such as its evidence and its trace. */
export function Workings({ task, responses }: Props): ReactElement {
  const { t } = useTranslation(['trace', 'results']);
  const explained = responses.filter(({ extras }) => extras && Object.keys(extras).length > 0);
  const partOf = ([name, cell]: [string, string]): ReactElement =>
    name === TRACE_COLUMN ? (
      <Trace key={name} task={task} cell={cell} />
    ) : (
      <Details key={name} summary={name === EVIDENCE_COLUMN ? t('evidence') : name}>
        <Text size="sm" pl="md" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {cell}
        </Text>
      </Details>
    );
  return (
    <>
      {explained.map(({ rank, extras }) => (
        <div key={rank}>
          {(explained.length > 1 || rank > 1) && (
            <Text size="xs" c="dimmed">
              {t('results:rank')} {rank}
            </Text>
          )}
          {Object.entries(extras ?? {})
            .sort(([a], [b]) => a.localeCompare(b))
            .map(partOf)}
        </div>
      ))}
    </>
  );
}
