import { Alert, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { Bullets, ButtonLink, Form, refreshPage, required, useUnsaved } from '../../base/ui';
import { IdField, useIdFromTitle, validId } from '../setup/fields';
import { useJobUpload } from '../setup/job-upload';
import { summaryPath } from '../setup/paths';
import { FileProblems, JobUploader } from '../setup/upload-parts';
import { useFileEncodings } from './use-file-encodings';

/** Creates a campaign from a zipped folder, under a name and an id of its own. */
export function NewFromFolder(): ReactElement {
  const { t } = useTranslation(['folders', 'setup']);
  const [file, setFile] = useState<File | null>(null);
  const [lacksFile, setLacksFile] = useState(false);
  const form = useForm({
    initialValues: { title: '', id: '', dates: false, runs: false },
    validate: { title: required, id: validId },
  });
  useIdFromTitle(form);
  const encodings = useFileEncodings();
  const upload = useJobUpload(
    'new campaign',
    (body) =>
      unwrap(
        api.POST('/api/imports/from-upload', {
          body: { ...body, create: form.getValues(), encodings: encodings.chosen() },
        }),
      ),
    refreshPage,
  );
  const { mutation } = upload;
  useUnsaved(form.values.title !== '' && !mutation.isPending && !mutation.data);

  const job = mutation.data;
  if (job?.subject) {
    return (
      <Stack>
        <Alert color="teal" title={t('create.done', { id: job.subject })}>
          <Bullets items={job.changes} />
        </Alert>
        <FileProblems problems={job.problems} />
        <Group>
          <ButtonLink to={summaryPath(job.subject)}>{t('setup:guide.open')}</ButtonLink>
        </Group>
      </Stack>
    );
  }

  function choose(chosen: File): void {
    setFile(chosen);
    encodings.forget();
    setLacksFile(false);
    mutation.reset();
  }

  const submit = form.onSubmit(() => (file ? mutation.mutate({ file }) : setLacksFile(true)));
  return (
    <Form noValidate action={{ ...mutation, error: null }} label={t('setup:create.submit')} onSubmit={submit}>
      <TextInput label={t('setup:fields.name')} maxLength={200} {...form.getInputProps('title')} />
      <IdField {...form.getInputProps('id')} />
      <Checkbox
        label={t('create.dates')}
        description={t('create.datesHelp')}
        {...form.getInputProps('dates', { type: 'checkbox' })}
      />
      <Checkbox
        label={t('create.runs')}
        description={t('create.runsHelp')}
        {...form.getInputProps('runs', { type: 'checkbox' })}
      />
      <JobUploader help={t('create.help')} upload={upload} onChoose={choose} onEncoding={encodings.choose} />
      {file && (
        <Text size="sm" fw={600} role="status" style={{ overflowWrap: 'anywhere' }}>
          {t('create.chosen', { name: file.name })}
        </Text>
      )}
      {lacksFile && <Alert color="red">{t('create.noFile')}</Alert>}
    </Form>
  );
}
