import { Alert, Anchor, List, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { api, unwrap } from '../api/client';
import { campaignPath } from '../campaigns/paths';
import { useJobUpload } from './job-upload';
import { refresh } from './queries';
import { JobUploader } from './upload-parts';

export function FolderUpload(): ReactElement {
  const { t } = useTranslation('setup');
  const upload = useJobUpload(
    'folder',
    (body) => unwrap(api.POST('/api/imports/from-upload', { body })),
    ({ subject }) => refresh(subject ?? ''),
  );
  const job = upload.mutation.data;
  return (
    <Stack>
      <JobUploader help={t('folder.upload')} upload={upload} />
      {job?.subject && (
        <Alert color="teal" title={t('folder.applied', { id: job.subject })}>
          {job.changes.length === 0 && <Text size="sm">{t('folder.unchanged')}</Text>}
          <List size="sm" mb="xs">
            {job.changes.map((change, index) => (
              <List.Item key={index}>{change}</List.Item>
            ))}
          </List>
          <Anchor component={Link} to={campaignPath(job.subject)}>
            {t('guide.finish')}
          </Anchor>
        </Alert>
      )}
    </Stack>
  );
}
