import { Alert, Badge, Button, Group, Progress, Stack, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { timeLeftText, type TransferProgress } from '../../../../src/cli/remote/transfer';
import { useLanguage } from '../../base/i18n/language';
import { ApiError, type Schemas } from '../../base/api/client';
import {
  type Action,
  ActionError,
  type ChooseEncoding,
  ChooseFile,
  ConfirmDialog,
  DataTable,
  DropZone,
  EncodingChoice,
  Hint,
  needsConsent,
  useArchived,
} from '../../base/ui';
import type { JobUpload } from './job-upload';
import type { Sending } from './upload';

interface PickerProps {
  help: string;
  /** What the file will replace. If there is anything, the user is asked before `onChoose`. */
  warning?: string | false;
  /** Asks the server whether `warning` applies: someone else may have added a file since this page was loaded. */
  wouldReplace?: () => Promise<boolean>;
  busy: boolean;
  onChoose: (file: File) => void;
}

export function FilePicker({ help, warning, wouldReplace, busy, onChoose }: PickerProps): ReactElement | null {
  const { t } = useTranslation('setup');
  const [asked, setAsked] = useState<File | null>(null);

  if (useArchived()) return null;

  async function offer(file: File): Promise<void> {
    if (busy) return;
    const asks = warning && (wouldReplace ? await wouldReplace() : true);
    if (asks) setAsked(file);
    else onChoose(file);
  }
  const take = (file: File): void => void offer(file);

  return (
    <DropZone onChoose={take}>
      <Text size="sm" mb="sm" maw="75ch">
        {help}
      </Text>
      <Group gap="sm">
        <ChooseFile loading={busy} onChoose={take}>
          {t('upload.choose')}
        </ChooseFile>
        <Hint>{t('upload.drop')}</Hint>
      </Group>
      {asked && (
        <ConfirmDialog
          opened
          danger
          title={t('upload.askTitle', { name: asked.name })}
          confirmLabel={t('upload.askConfirm')}
          onConfirm={() => {
            setAsked(null);
            onChoose(asked);
          }}
          onClose={() => setAsked(null)}
        >
          {warning}
        </ConfirmDialog>
      )}
    </DropZone>
  );
}

/** Errors come first: they are what refuses a file. */
export function FileProblems({ problems }: { problems: Schemas['Problem'][] }): ReactElement | null {
  const { t } = useTranslation('setup');
  const placeOf = ({ file, line, column }: Schemas['Problem']): string =>
    [file, line && t('upload.line', { line: String(line) }), column].filter(Boolean).join(', ');
  const badgeOf = ({ severity }: Schemas['Problem']): ReactElement => (
    <Badge color={severity === 'error' ? 'red' : 'yellow'}>{t(`upload.${severity}`)}</Badge>
  );
  return (
    <DataTable
      paged
      label={t('upload.problems')}
      rows={problems.toSorted((a, b) => a.severity.localeCompare(b.severity))}
      columns={[
        { header: t('upload.severity'), w: 130, cell: badgeOf },
        { header: t('upload.place'), cell: placeOf },
        { header: t('upload.problem'), cell: ({ message }) => message },
      ]}
    />
  );
}

interface ErrorProps<Sent> {
  upload: Action & { variables: Sent | null | undefined; mutate: (sent: Sent) => void };
  /** Sends the file again in the encoding that the user picks. By default, the encoding goes with the same request. */
  onEncoding?: ChooseEncoding;
}

/** Why a file was refused, and the ways to send it again: in another encoding, or with a confirmation. */
export function UploadError<Sent extends Partial<Sending>>({ upload, onEncoding }: ErrorProps<Sent>): ReactElement {
  const { error, variables: sent } = upload;
  const problems = error instanceof ApiError ? (error.problems ?? []) : [];
  const sendAgain = (change: Partial<Sending>): void => upload.mutate({ ...(sent as Sent), ...change });
  const sendAs: ChooseEncoding = (encoding) => sendAgain({ hints: { encoding } });
  return (
    <>
      <ActionError action={{ ...upload, confirm: () => sendAgain({ confirm: true }) }} />
      {!needsConsent(error) && <FileProblems problems={problems} />}

      {/* After a reload, the page no longer has the file. */}
      {sent?.file && <EncodingChoice problems={problems} onChoose={onEncoding ?? sendAs} />}
    </>
  );
}

interface StepProgressProps extends Partial<NonNullable<Schemas['Job']['progress']>> {
  /** Shown across from the step's name. */
  figures?: string;
}

/** How far a job has gone. Without a total, the bar only shows that it is running. */
export function StepProgress({ step, done, total, figures }: StepProgressProps): ReactElement {
  const { t } = useTranslation('setup');
  const label = step ?? t('upload.waiting');
  return (
    <Stack gap={4} flex={1}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" role="status">
          {label}
        </Text>
        <Text size="sm">{figures}</Text>
      </Group>
      <Progress aria-label={label} value={total ? ((done ?? 0) / total) * 100 : 100} animated={!total} />
    </Stack>
  );
}

function TransferBar({ upload, progress }: { upload: JobUpload; progress: TransferProgress }): ReactElement {
  const { t } = useTranslation('setup');
  const language = useLanguage();
  const { stage, done, total, secondsLeft } = progress;
  const step = stage === 'storing' ? progress.step : t(`upload.${stage}`, { name: upload.name ?? '' });
  const figures = [
    total ? (done / total).toLocaleString(language, { style: 'percent' }) : done > 0 && done.toLocaleString(language),
    secondsLeft !== null && t('upload.timeLeft', { time: timeLeftText(secondsLeft, language) }),
  ];
  return (
    <Group align="flex-end" wrap="nowrap">
      <StepProgress step={step} done={done} total={total} figures={figures.filter(Boolean).join(' · ')} />
      <Button variant="default" size="xs" disabled={stage === 'cancelling'} onClick={upload.cancel}>
        {t('upload.cancel')}
      </Button>
    </Group>
  );
}

type JobUploaderProps = Pick<PickerProps, 'help' | 'warning'> & {
  upload: JobUpload;
  /** By default, the file is sent at once. */
  onChoose?: PickerProps['onChoose'];
  /** Notes an encoding for some files of the upload. By default, it goes to all of them. */
  onEncoding?: ChooseEncoding;
};

export function JobUploader({ help, warning, upload, onChoose, onEncoding }: JobUploaderProps): ReactElement {
  const { t } = useTranslation('setup');
  const { mutation, progress, name } = upload;
  const send = (file: File): void => mutation.mutate({ file });
  const sendAgain: ChooseEncoding = (encoding, files) => {
    onEncoding?.(encoding, files);
    mutation.mutate({ ...mutation.variables, hints: onEncoding ? undefined : { encoding } });
  };
  return (
    <Stack>
      <FilePicker help={help} warning={warning} busy={mutation.isPending} onChoose={onChoose ?? send} />
      {progress && <TransferBar upload={upload} progress={progress} />}
      {!progress && name && <Alert color="yellow">{t('upload.interrupted', { name })}</Alert>}
      {mutation.data === null && <Alert color="gray">{t('upload.cancelled')}</Alert>}
      <UploadError upload={mutation} onEncoding={sendAgain} />
      <FileProblems problems={mutation.data?.problems ?? []} />
    </Stack>
  );
}
