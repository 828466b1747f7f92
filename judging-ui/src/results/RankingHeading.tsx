import { Text, UnstyledButton } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage } from '../base/i18n/language';
import { type Column, scoreIn, type TaskResults } from './columns';
import { useSubsetName } from './names';
import classes from './ranking.module.css';
import { BarAxis, type Scale } from './ScoreBar';
import { useScoreFormat } from './ScoreValue';

interface Props {
  task: TaskResults;
  column: Column;
  decimals: number;
  showsCount: boolean;
  /** Given for the leading column, which has the bars. */
  scale?: Scale;
  onChoose: () => void;
}

export function RankingHeading({ task, column, decimals, showsCount, scale, onChoose }: Props): ReactElement {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const subsetName = useSubsetName();
  const { title, definition } = column.measure;
  const { reference } = task.layout;
  const format = useScoreFormat(decimals);
  // In a comparison by pairs, each run has its own number.
  const [count, ...others] = new Set(task.runs.flatMap((run) => scoreIn(run, column)?.questions || []));
  return (
    <div className={scale && classes['lead']}>
      <div>
        <UnstyledButton
          fz="inherit"
          fw="inherit"
          ta="right"
          title={`${definition[language]}\n${t('rankBy')}`}
          onClick={onChoose}
        >
          {scale && <IconArrowDown size={14} aria-hidden style={{ verticalAlign: -2, marginRight: 2 }} />}
          {title[language]}{' '}
          {column.subset !== 'all' && (
            <Text span inherit display="block">
              {subsetName(column.subset)}
            </Text>
          )}
        </UnstyledButton>
        {showsCount && others.length === 0 && (
          <Text size="xs" c="dimmed" fw={400}>
            {column.bare ? `n = ${count ?? 0}` : t('questions', { count: count ?? 0 })}
          </Text>
        )}
        {reference?.subset === column.subset && (
          <Text size="xs" c="dimmed" fw={400}>
            {t('figure', { name: reference.title[language], value: format(reference.value) })}
          </Text>
        )}
      </div>
      {scale && <BarAxis scale={scale} />}
    </div>
  );
}
