import { Badge, Button, Checkbox, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import {
  ConflictAlert,
  DataTable,
  DateTime,
  ErrorAlert,
  Hint,
  notifySuccess,
  Section,
  useAction,
  useArchived,
  useEdit,
} from '../base/ui';
import { useTask } from '../campaigns/scope';
import { UploadsLeft } from './allowance';
import { hasLiveBoard, type OwnRun, type OwnRuns } from './queries';
import { useScoreColumns } from './score-columns';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/official-runs';

const idsOf = (runs: OwnRun[]): string[] => runs.map(({ id }) => id).sort();

export function OwnRunsCard({ own }: { own: OwnRuns }): ReactElement {
  const { t } = useTranslation('leaderboard');
  const { task, path } = useTask();
  const { runs } = own;
  const mayChoose = !useArchived() && own.mayChoose;
  const most = task.rules.runsPerTeam;
  const chosen = idsOf(runs.filter((run) => run.chosen));
  const official = idsOf(runs.filter(({ standing }) => standing === 'official'));
  const { form, ...saving } = useEdit({
    stored: { runs: chosen },
    // Until the team chooses, the boxes show its latest runs.
    formOf: () => ({ runs: official }),
    send: ({ base }, values) => unwrap(api.PUT(ROUTE, { params: { path }, body: { ...values, base } })),
    onSaved: () => notifySuccess(t('own.saved')),
  });
  const backToLatest = useAction(() =>
    unwrap(api.PUT(ROUTE, { params: { path }, body: { runs: [], base: { runs: chosen } } })),
  );
  const ticked = form.values.runs;
  const scoreColumns = useScoreColumns(own.columns, runs);

  function toggle(id: string): void {
    const others = ticked.filter((one) => one !== id);
    // With one place, a tick moves.
    const added = most === 1 ? [id] : [...others, id].sort();
    form.setFieldValue('runs', ticked.includes(id) ? others : added);
  }

  const box = ({ id, name }: OwnRun): ReactElement => (
    <Checkbox
      aria-label={t('own.choose', { name })}
      checked={ticked.includes(id)}
      disabled={most > 1 && ticked.length >= most && !ticked.includes(id)}
      onChange={() => toggle(id)}
    />
  );
  const badge = ({ id }: OwnRun): ReactElement | false =>
    official.includes(id) && <Badge color="teal">{t('own.official')}</Badge>;
  const nameOf = (id: unknown): string => runs.find((run) => run.id === id)?.name ?? String(id);
  const rule = t(chosen.length > 0 ? 'own.chosen' : 'own.automatic', { count: most });

  return (
    <Section title={t('own.title')} aside={own.left && <UploadsLeft left={own.left} />}>
      {hasLiveBoard(task) && runs.length > 0 && <Hint>{own.mayChoose ? rule : t('own.frozen')}</Hint>}
      <DataTable
        paged
        label={t('own.title')}
        rows={runs}
        empty={t('own.none')}
        keyOf={({ id }) => id}
        columns={[
          hasLiveBoard(task) && { header: t('own.official'), w: 90, cell: mayChoose ? box : badge },
          { header: t('run'), isRowHeader: true, cell: ({ name }) => name },
          ...scoreColumns,
          { header: t('received'), cell: ({ receivedAt }) => <DateTime value={receivedAt} /> },
        ]}
      />
      {own.grader && runs.length > 0 && <Hint>{t('gradedBriefly', { grader: own.grader })}</Hint>}
      <ConflictAlert saving={saving} nameField={() => ({ label: t('own.official'), show: nameOf })} />
      <ErrorAlert error={saving.error ?? backToLatest.error} />
      {mayChoose && runs.length > 0 && (
        <Group gap="xs">
          <Button loading={saving.isPending} disabled={!saving.unsaved} onClick={saving.submit}>
            {t('own.save')}
          </Button>
          {chosen.length > 0 && (
            <Button variant="default" loading={backToLatest.isPending} onClick={() => backToLatest.mutate()}>
              {t('own.backToLatest')}
            </Button>
          )}
        </Group>
      )}
    </Section>
  );
}
