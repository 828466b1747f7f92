import { Badge, Group } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ConfirmButton, DataTable, Hint, notifySuccess, RowButton, Section, type TableColumn } from '../../base/ui';
import { groupBy, sum } from '../../../../src/evaluation/collections';
import { hasVerdicts, useTask } from '../../campaigns/scope';
import { scalesIn, useTitles } from '../../kinds/scales';
import { type Judge, JUDGING } from './queries';
import { SetAsideDialog } from './SetAsideDialog';
import { useFigures, useJudgeName } from './wording';
import { api, unwrap } from '../../base/api/client';

const MARKS = { specialist: 'blue', imported: 'gray', removed: 'gray', excluded: 'red' } as const;

function figure(header: string, cell: (judge: Judge) => string): TableColumn<Judge> {
  return { header, cell, ta: 'right', style: { whiteSpace: 'nowrap' } };
}

export function JudgesCard({ judges }: { judges: Judge[] }): ReactElement {
  const { t } = useTranslation('supervision');
  const { ofLabel } = useTitles();
  const { count, seconds, share } = useFigures();
  const { task } = useTask();
  const nameOf = useJudgeName(judges);
  const categories = scalesIn(task).flatMap((scale) =>
    scale.categories.map(({ value }) => ({ value, scale: scale.id })),
  );
  const labels = groupBy(categories, ({ value }) => value);

  /** A judge's labels are counted over all the scales, which may each have their own words for one label. */
  function titleOf(label: string): string {
    const titles = [...new Set(labels.get(label)?.map(({ scale }) => ofLabel(label, scale)))];
    const isNumber = Number.isFinite(Number(label));
    return titles.length > (isNumber ? 1 : 2) ? label : titles.join(' / ');
  }

  function shareOf({ mix }: Judge, label: string): string {
    const total = sum(Object.values(mix), (given) => given);
    return share(total === 0 ? null : (mix[label] ?? 0) / total);
  }

  return (
    <Section title={t('judges.title')}>
      <DataTable
        label={t('judges.title')}
        rows={judges}
        keyOf={({ id }) => id}
        columns={[
          {
            header: t('judges.judge'),
            isRowHeader: true,
            cell: (judge) => <JudgeName judge={judge} name={nameOf(judge.id)} />,
          },
          figure(t(hasVerdicts(task) ? 'judges.labels' : 'averaged.votes'), (judge) => count(judge.labels)),
          figure(t('judges.pace'), (judge) => seconds(judge.secondsPerItem)),
          ...[...labels.keys()].map((label) => figure(titleOf(label), (judge) => shareOf(judge, label))),
          figure(t('judges.held'), (judge) => count(judge.held)),
        ]}
        actions={(judge) => <JudgeActions judge={judge} name={nameOf(judge.id)} />}
      />
      {task.roles.includes('judge') && <Hint>{t('judges.blind')}</Hint>}
    </Section>
  );
}

interface JudgeProps {
  judge: Judge;
  name: string;
}

function JudgeName({ judge, name }: JudgeProps): ReactElement {
  const { t } = useTranslation('supervision');
  const marks = (Object.keys(MARKS) as (keyof typeof MARKS)[]).filter((mark) => judge[mark]);
  return (
    <>
      <Group gap={6}>
        {judge.imported ? judge.name : name}
        {marks.map((mark) => (
          <Badge key={mark} color={MARKS[mark]}>
            {t(`judges.${mark}`)}
          </Badge>
        ))}
      </Group>
      {judge.excluded !== null && (
        <Hint size="xs" maw="40ch">
          {judge.excluded}
        </Hint>
      )}
    </>
  );
}

function JudgeActions({ judge, name }: JudgeProps): ReactElement {
  const { t } = useTranslation('supervision');
  const [excluding, setExcluding] = useState(false);
  const params = { path: { ...useTask().path, judge: judge.id } };

  function button(action: 'release' | 'readmit', route: 'leases' | 'exclusion', effect: string): ReactElement {
    async function act(): Promise<void> {
      await unwrap(api.DELETE(`${JUDGING}/judges/{judge}/${route}`, { params }));
      notifySuccess(t(`${action}.done`, { name }));
    }
    return (
      <ConfirmButton title={t(`${action}.title`, { name })} label={t(`${action}.button`)} act={act}>
        {effect}
      </ConfirmButton>
    );
  }

  return (
    <>
      {judge.held > 0 && button('release', 'leases', t('release.effect', { count: judge.held }))}
      {judge.excluded === null ? (
        <RowButton name={t('exclude.title', { name })} onClick={() => setExcluding(true)}>
          {t('exclude.button')}
        </RowButton>
      ) : (
        button('readmit', 'exclusion', t('readmit.effect'))
      )}
      {excluding && (
        <SetAsideDialog
          title={t('exclude.title', { name })}
          label={t('exclude.button')}
          effect={t('exclude.effect', { count: judge.labels })}
          act={(body) => unwrap(api.POST(`${JUDGING}/judges/{judge}/exclusion`, { params, body }))}
          onClose={() => setExcluding(false)}
        />
      )}
    </>
  );
}
