import { Alert, Code, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ConfirmButton,
  CopyField,
  Hint,
  notifySuccess,
  QueryBoundary,
  refreshPage,
  Section,
  UnlessArchived,
  Updating,
  UPDATING_REFETCH_MS,
  useGet,
} from '../../base/ui';
import { DownloadButton } from '../../campaigns/DownloadButton';
import { taskApiPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { useJobUpload } from '../../campaigns/setup/job-upload';
import { JobUploader } from '../../campaigns/setup/upload-parts';
import { CorpusName } from './WhereToGet';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';

type Needed = Schemas['NeededDocuments'];

/** What a task has and lacks of its external corpus. */
export function CitedDocumentsTab(): ReactElement {
  const { t } = useTranslation('corpus');
  const { task, path } = useTask();
  const needed = useGet(
    `${CORPUS}/needed`,
    { path, query: { wait: 'false' } },
    { refetchInterval: ({ state }) => (state.data?.updating ? UPDATING_REFETCH_MS : false) },
  );
  return (
    <Stack>
      <Section title={t('cited.title')}>
        <CorpusName name={task.externalCorpus ?? ''} />
        <QueryBoundary query={needed}>{(data) => <Figures {...data} />}</QueryBoundary>
      </Section>
      <UnlessArchived>
        <UploadCard />
      </UnlessArchived>
      {needed.data && <MissingCard {...needed.data} />}
    </Stack>
  );
}

function Figures({ updating, needed, first, waitingItems, uploaded, missing }: Needed): ReactElement {
  const { t, i18n } = useTranslation('corpus');
  const figures = [
    { name: t('cited.needed'), value: needed, note: t('cited.waiting', { count: waitingItems }) },
    { name: t('cited.uploaded'), value: uploaded, note: t('cited.hidden') },
    { name: t('cited.missing'), value: missing, note: t('cited.told') },
  ];
  return (
    <>
      {updating && <Updating />}
      <SimpleGrid cols={3} maw={760} component="dl" m={0}>
        {figures.map(({ name, value, note }) => (
          <div key={name}>
            <Text component="dt" size="sm" c="dimmed">
              {name}
            </Text>
            <Text component="dd" fz="xl" fw={700}>
              {value.toLocaleString(i18n.language)}
            </Text>
            <Text component="dd" size="xs" c="dimmed">
              {note}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      {needed === 0 ? (
        <Hint>{t('cited.none')}</Hint>
      ) : (
        <>
          <Ids ids={first} total={needed} />
          <Group>
            <DownloadButton route="corpus/needed/file">{t('cited.download')}</DownloadButton>
          </Group>
        </>
      )}
    </>
  );
}

function Ids({ ids, total }: { ids: string[]; total: number }): ReactElement {
  const { t } = useTranslation('corpus');
  return (
    <Group gap={6}>
      <Hint>{t('cited.ids')}</Hint>
      {ids.map((id) => (
        <Code key={id} style={{ overflowWrap: 'anywhere' }}>
          {id}
        </Code>
      ))}
      {total > ids.length && <Hint>{t('cited.more', { count: total - ids.length })}</Hint>}
    </Group>
  );
}

function UploadCard(): ReactElement {
  const { t } = useTranslation('corpus');
  const { path } = useTask();
  const upload = useJobUpload(
    `${taskApiPath(path.campaign, path.task)}/corpus/cited`,
    (body) => unwrap(api.POST(`${CORPUS}/cited/from-upload`, { params: { path }, body })),
    refreshPage,
  );
  const changes = upload.mutation.data?.changes;
  return (
    <Section title={t('cited.upload')}>
      <JobUploader help={t('cited.uploadHelp')} upload={upload} />
      {changes && (
        <Alert role="status">
          {changes.map((change) => (
            <div key={change}>{change}</div>
          ))}
        </Alert>
      )}
      <CopyField
        label={t('cited.command')}
        description={t('cited.commandHelp')}
        value={`palmares corpus upload ${t('cited.path')} --campaign ${path.campaign} --task ${path.task}`}
      />
    </Section>
  );
}

function MissingCard({ updating, needed, first, version, missing }: Needed): ReactElement | null {
  const { t } = useTranslation('corpus');
  const { path } = useTask();
  if (needed === 0 && missing === 0) return null;

  async function declare(): Promise<void> {
    const request = api.POST(`${CORPUS}/missing`, { params: { path }, body: { all: version } });
    // If the list has changed, the dialog must show the new one.
    const { declared } = await unwrap(request).finally(refreshPage);
    notifySuccess(t('missing.declared', { count: declared }));
  }
  async function undo(): Promise<void> {
    const { awaited, kept } = await unwrap(api.DELETE(`${CORPUS}/missing`, { params: { path } }));
    notifySuccess(t('missing.undone', { awaited: String(awaited), kept: String(kept) }));
  }
  return (
    <Section title={t('missing.title')}>
      <Text size="sm" maw="75ch">
        {t('missing.how')}
      </Text>
      <Group gap="xs">
        {needed > 0 && (
          <ConfirmButton
            danger
            label={t('missing.declare', { count: needed })}
            title={t('missing.declare', { count: needed })}
            confirmLabel={t('missing.confirm')}
            button={{ variant: 'default', disabled: updating }}
            act={declare}
          >
            <Stack gap="sm">
              {t('missing.effect')}
              <Ids ids={first} total={needed} />
            </Stack>
          </ConfirmButton>
        )}
        {missing > 0 && (
          <>
            <DownloadButton route="corpus/needed/file?list=missing">{t('missing.download')}</DownloadButton>
            <ConfirmButton
              label={t('missing.undo')}
              title={t('missing.undo')}
              button={{ variant: 'default' }}
              act={undo}
            >
              {t('missing.undoEffect')}
            </ConfirmButton>
          </>
        )}
      </Group>
    </Section>
  );
}
