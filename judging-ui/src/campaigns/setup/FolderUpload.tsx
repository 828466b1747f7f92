import { Alert, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { Bullets, refreshPage } from '../../base/ui';
import { useCampaign } from '../scope';
import type { Side } from '../folders/Differences';
import { FolderPreview } from '../folders/FolderPreview';
import { useFileEncodings } from '../folders/use-file-encodings';
import { useJobUpload } from './job-upload';
import { JobUploader } from './upload-parts';

type Request = Pick<Schemas['FolderImport'], 'preview' | 'choices'>;

/** Updates the page's campaign from its zipped folder, after a preview. */
export function FolderUpload(): ReactElement {
  const { t } = useTranslation('folders');
  const { id } = useCampaign();
  const [preview, setPreview] = useState<Schemas['Job'] | null>(null);
  const [choices, setChoices] = useState<Record<string, Side>>({});
  const [isStale, setIsStale] = useState(false);
  // The upload's own retry, after a request for consent, sends the same request again.
  const request = useRef<Request>({ preview: true });
  const encodings = useFileEncodings();
  const upload = useJobUpload(
    `folder ${id}`,
    (sent) => {
      const body = { ...sent, ...request.current, update: id, encodings: encodings.chosen() };
      return unwrap(api.POST('/api/imports/from-upload', { body }));
    },
    async (job) => {
      setPreview(job.preview ? job : null);
      if (!job.preview) await refreshPage();
    },
  );
  const { mutation } = upload;
  const file = mutation.variables?.file;

  function showPreview(chosen: File): void {
    request.current = { preview: true };
    mutation.mutate({ file: chosen });
  }

  function start(chosen: File): void {
    encodings.forget();
    setPreview(null);
    setChoices({});
    setIsStale(false);
    showPreview(chosen);
  }

  function choose(ids: string[], side: Side): void {
    setChoices({ ...choices, ...Object.fromEntries(ids.map((one) => [one, side])) });
  }

  function cancel(): void {
    setPreview(null);
    mutation.reset();
  }

  /** A conflict may have arisen since the preview, and consent cannot settle one. */
  function apply(chosen: File): void {
    const made = Object.entries(choices).map(([one, keep]) => ({ id: one, keep }));
    request.current = { choices: made };
    setIsStale(false);
    mutation.mutate(
      { file: chosen },
      {
        onError(error) {
          if (!(error instanceof ApiError && error.code === 'unsettled-conflicts')) return;
          setIsStale(true);
          showPreview(chosen);
        },
      },
    );
  }

  const outcome = mutation.data?.preview === false ? mutation.data : null;
  return (
    <Stack>
      <Title order={3}>{t('update.title')}</Title>
      <JobUploader help={t('update.help')} upload={upload} onChoose={start} onEncoding={encodings.choose} />
      {preview && isStale && <Alert color="yellow">{t('update.stale')}</Alert>}
      {file && preview && (
        <FolderPreview
          name={file.name}
          preview={preview}
          choices={choices}
          busy={mutation.isPending}
          onChoose={choose}
          onApply={() => apply(file)}
          onCancel={cancel}
        />
      )}
      {outcome && (
        <Alert color="teal" title={t('update.applied')}>
          {outcome.changes.length === 0 && <Text size="sm">{t('update.unchanged')}</Text>}
          <Bullets items={outcome.changes} />
        </Alert>
      )}
    </Stack>
  );
}
