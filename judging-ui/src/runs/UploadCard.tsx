import { Alert, Badge, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { withoutExtensions } from '../../../src/evaluation/file-name';
import { MAX_LENGTH } from '../accounts/fields';
import { api, asFormData, unwrap } from '../api/client';
import { organizes, useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { isSameTeam } from '../people/queries';
import { TeamField } from '../people/TeamField';
import { Countdown } from '../schedule/Countdown';
import { requireUnchanged } from '../shared/chosen-file';
import { ErrorAlert } from '../shared/ErrorAlert';
import { type Hints, ReadingOptions } from '../shared/ReadingOptions';
import { useUnsaved } from '../shared/unsaved';
import { type Arrival, arrivalFields, ArrivalFields } from './ArrivalFields';
import type { Checked } from './CheckCard';
import { FileDrop } from './FileDrop';
import { namesInQuota, type Run, takesLaterRuns, takesUploads, useRuns } from './queries';
import { type System, SystemFields, systemOf } from './SystemFields';

interface Props {
  runs: Run[];
  onReceived: (id: string) => void;
  /** Null takes the last check off the page. */
  onChecked: (checked: Checked | null) => void;
}

const tidy = (text: string): string => text.trim().normalize('NFC');

/** A file that the team has sent before keeps the name that it was given, so that it replaces that run. */
function usualName(file: File, runs: Run[], team: string): string {
  const [latest] = runs
    .filter((run) => run.file.name === file.name && isSameTeam(run.team, team))
    .toSorted((a, b) => b.receivedAt.localeCompare(a.receivedAt));
  return latest?.name ?? withoutExtensions(file.name);
}

export function UploadCard({ runs, onReceived, onChecked }: Props): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task, path } = useTask();
  const { refetch } = useRuns();
  const open = takesUploads(task) || takesLaterRuns(task);
  const [file, setFile] = useState<File | null>(null);
  const [hints, setHints] = useState<Hints>({});
  const [typedName, setName] = useState<string | null>(null);
  const [typedTeam, setTeam] = useState(campaign.team ?? '');
  const [typedSystem, setSystem] = useState<System | null>(null);
  const [typedArrival, setArrival] = useState<Arrival>({ way: 'now', receivedAt: '', reason: '' });
  const arrival: Arrival = !open && typedArrival.way === 'now' ? { ...typedArrival, way: 'earlier' } : typedArrival;
  const team = tidy(typedTeam);
  const shownName = typedName ?? (file ? usualName(file, runs, team) : '');
  const name = tidy(shownName);
  // A new version starts from the description of the last one.
  const system = typedSystem ?? systemOf(runs.find((run) => run.name === name && isSameTeam(run.team, team)));
  useUnsaved(typedName !== null || typedSystem !== null);

  const check = useMutation({
    mutationFn: async (chosen: File) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/tasks/{task}/run-check', {
          params: { path },
          body: { ...hints, file: await requireUnchanged(chosen) },
          bodySerializer: asFormData,
        }),
      ),
    onMutate: () => onChecked(null),
    onSuccess: (found, chosen) => onChecked({ fileName: chosen.name, check: found }),
  });
  const upload = useMutation({
    mutationFn: async (chosen: File) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/tasks/{task}/runs', {
          params: { path },
          body: {
            name,
            team,
            ...system,
            method: system.method ?? undefined,
            shareable: system.shareable ? 'true' : 'false',
            // The team's field has said so when the name is a new one.
            ...(organizes(task) && { ...arrivalFields(arrival), newTeam: 'true' as const }),
            ...hints,
            file: await requireUnchanged(chosen),
          },
          bodySerializer: asFormData,
        }),
      ),
    async onSuccess({ id }) {
      await refetch();
      setFile(null);
      setName(null);
      setHints({});
      setSystem(null);
      onChecked(null);
      onReceived(id);
    },
    // A teammate may have taken the last place meanwhile.
    onError: () => refetch(),
  });

  function choose(chosen: File): void {
    upload.reset();
    check.reset();
    onChecked(null);
    setFile(chosen);
  }

  const mayUpload = open || organizes(task);
  const isLater = takesLaterRuns(task) && arrival.way === 'now';
  const inQuota = mayUpload && !isLater && arrival.way !== 'unofficial';
  const taken = namesInQuota(runs, team);
  const max = task.rules.runsPerTeam;
  const replaces = inQuota && file !== null && taken.has(name);
  const full = inQuota && taken.size >= max && !replaces;

  return (
    <Section
      title={t(mayUpload ? 'upload.title' : 'check.only')}
      aside={team && !isLater && <Badge>{t('quota', { used: taken.size, max })}</Badge>}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (file) upload.mutate(file);
        }}
      >
        <Stack>
          <Countdown />
          {organizes(task) && (
            <TeamField required value={typedTeam} onChange={(event) => setTeam(event.currentTarget.value)} />
          )}
          <FileDrop file={file} onChoose={choose} />
          {file && <ReadingOptions value={hints} onChange={setHints} />}
          {file && mayUpload && (
            <>
              <TextInput
                label={t('upload.name')}
                required
                maxLength={MAX_LENGTH}
                value={shownName}
                onChange={(event) => setName(event.currentTarget.value)}
              />
              {organizes(task) && (
                <ArrivalFields
                  ways={open ? ['now', 'earlier', 'unofficial'] : ['earlier', 'unofficial']}
                  value={arrival}
                  onChange={setArrival}
                />
              )}
              <SystemFields value={system} onChange={setSystem} />
            </>
          )}
          {(replaces || full) && !upload.isPending && (
            <Alert color="yellow" role="status">
              {replaces ? t('upload.replaces', { name }) : t('upload.full', { names: [...taken].join(', ') })}
            </Alert>
          )}
          <ErrorAlert error={upload.error ?? check.error} />
          {file && (
            <Group grow>
              <Button variant="default" loading={check.isPending} onClick={() => check.mutate(file)}>
                {t('check.button')}
              </Button>
              {mayUpload && (
                <Button type="submit" loading={upload.isPending} disabled={full}>
                  {t(replaces ? 'upload.replace' : 'upload.submit')}
                </Button>
              )}
            </Group>
          )}
          <Text size="sm" c="dimmed">
            {t('check.free')}
          </Text>
        </Stack>
      </form>
    </Section>
  );
}
