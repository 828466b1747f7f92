import { Alert, Badge, Button, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../accounts/fields';
import { api, asFormData, unwrap } from '../api/client';
import { organizes, useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { TeamField } from '../people/TeamField';
import { ErrorAlert } from '../shared/ErrorAlert';
import { FileDrop } from './FileDrop';
import { namesInQuota, type Run, useRuns } from './queries';

const tidy = (text: string): string => text.trim().normalize('NFC');

export function UploadCard({ runs, onReceived }: { runs: Run[]; onReceived: (id: string) => void }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task, path } = useTask();
  const { refetch } = useRuns();
  const [file, setFile] = useState<File | null>(null);
  const [typedName, setName] = useState('');
  const [typedTeam, setTeam] = useState(campaign.team ?? '');
  const [name, team] = [tidy(typedName), tidy(typedTeam)];
  const upload = useMutation({
    mutationFn: (chosen: File) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/tasks/{task}/runs', {
          params: { path },
          body: { name, team, file: chosen },
          bodySerializer: asFormData,
        }),
      ),
    async onSuccess({ id }) {
      await refetch();
      setFile(null);
      onReceived(id);
    },
    // A teammate may have taken the last place meanwhile.
    onError: () => refetch(),
  });

  function choose(chosen: File): void {
    upload.reset();
    setFile(chosen);
    setName(chosen.name.replace(/(?<=.)\.[^.]*$/, ''));
  }

  const taken = namesInQuota(runs, team);
  const max = task.rules.runsPerTeam;
  const replaces = file !== null && taken.has(name);
  const full = taken.size >= max && !replaces;

  return (
    <Section title={t('upload.title')} aside={team && <Badge>{t('quota', { used: taken.size, max })}</Badge>}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (file) upload.mutate(file);
        }}
      >
        <Stack>
          {organizes(task) && (
            <TeamField required value={typedTeam} onChange={(event) => setTeam(event.currentTarget.value)} />
          )}
          <FileDrop file={file} onChoose={choose} />
          {file && (
            <TextInput
              label={t('upload.name')}
              required
              maxLength={MAX_LENGTH}
              value={typedName}
              onChange={(event) => setName(event.currentTarget.value)}
            />
          )}
          {(replaces || full) && !upload.isPending && (
            <Alert color="yellow" role="status">
              {replaces ? t('upload.replaces', { name }) : t('upload.full', { names: [...taken].join(', ') })}
            </Alert>
          )}
          <ErrorAlert error={upload.error} />
          {file && (
            <Button type="submit" loading={upload.isPending} disabled={full}>
              {t(replaces ? 'upload.replace' : 'upload.submit')}
            </Button>
          )}
        </Stack>
      </form>
    </Section>
  );
}
