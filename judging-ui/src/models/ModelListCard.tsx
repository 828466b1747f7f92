import { Badge, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { ConfirmButton, DataTable, DateTime, DownloadLink, Hint, QueryBoundary, Section } from '../base/ui';
import { taskApiPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import { NO_FIGURE, useFigures } from '../judging/supervision/wording';
import { useKind } from '../kinds/queries';
import { TaskUpload } from '../kinds/uploads';
import { type LabelModel, MODELS, useModels } from './queries';

export function ModelListCard(): ReactElement {
  const { t } = useTranslation('models');
  const query = useModels();
  const columns = [...(useKind()?.voteColumns ?? []), 'role', 'reason'].join(', ');
  return (
    <Section title={t('list.title')}>
      <QueryBoundary query={query}>
        {(models) => (models.length === 0 ? <Hint>{t('list.none')}</Hint> : <Models models={models} />)}
      </QueryBoundary>
      <TaskUpload<Schemas['ModelFileReport']>
        route="judging/models/file"
        help={t('list.import', { columns })}
        warning={t('list.replaces')}
        wouldReplace={async () => (await query.refetch()).data?.length !== 0}
        outcome={({ labels, models }) => t('list.imported', { count: labels, models: models.join(', ') })}
      />
    </Section>
  );
}

function Models({ models }: { models: LabelModel[] }): ReactElement {
  const { t } = useTranslation('models');
  const { path } = useTask();
  const { count } = useFigures();
  const actionsOf = ({ id, name, labels, inUse }: LabelModel): ReactElement => (
    <Group gap="xs" justify="flex-end" wrap="nowrap">
      <DownloadLink
        href={`${taskApiPath(path.campaign, path.task)}/judging/models/${id}/file`}
        variant="subtle"
        size="compact-sm"
        aria-label={t('list.downloadOf', { name })}
      >
        {t('list.download')}
      </DownloadLink>
      {inUse ? (
        <Badge>{t('list.inUse')}</Badge>
      ) : (
        <ConfirmButton
          danger
          label={t('list.remove')}
          title={t('list.removeOf', { name })}
          act={() => unwrap(api.DELETE(`${MODELS}/{model}`, { params: { path: { ...path, model: id } } }))}
        >
          {t('list.removal', { count: labels })}
        </ConfirmButton>
      )}
    </Group>
  );
  return (
    <>
      <DataTable
        label={t('list.title')}
        rows={models}
        columns={[
          { header: t('list.model'), isRowHeader: true, cell: ({ name }) => name },
          { header: t('list.prompt'), cell: ({ prompt }) => prompt?.slice(0, 16) ?? NO_FIGURE },
          { header: t('list.labels'), ta: 'right', cell: ({ labels }) => count(labels) },
          { header: t('list.updated'), cell: ({ updatedAt }) => <DateTime value={updatedAt} /> },
          { header: t('list.actions'), ta: 'right', cell: actionsOf },
        ]}
      />
      {models.some(({ settledOnly }) => settledOnly) && <Hint maw="95ch">{t('list.settledOnly')}</Hint>}
    </>
  );
}
