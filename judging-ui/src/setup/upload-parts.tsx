import { Badge, Button, FileButton, Group, Paper, Progress, Stack, Table, Text } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { type ReactElement, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError, type Schemas } from '../api/client';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { usePages } from '../campaigns/usePages';
import { ConsentDialog, needsConsent } from '../shared/ConsentDialog';
import { ErrorAlert } from '../shared/ErrorAlert';
import type { JobUpload } from './upload';

interface PickerProps {
  help: string;
  busy: boolean;
  onChoose: (file: File) => void;
}

export function FilePicker({ help, busy, onChoose }: PickerProps): ReactElement {
  const { t } = useTranslation('setup');
  const resetInput = useRef<() => void>(null);

  function take(file: File | null | undefined): void {
    if (file && !busy) onChoose(file);
    // Otherwise the browser ignores a corrected file that has the same name.
    resetInput.current?.();
  }

  return (
    <Paper
      withBorder
      p="md"
      style={{ borderStyle: 'dashed', borderWidth: 2 }}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        take(event.dataTransfer.files[0]);
      }}
    >
      <Text size="sm" mb="sm" maw="75ch">
        {help}
      </Text>
      <Group gap="sm">
        <FileButton resetRef={resetInput} onChange={take}>
          {(props) => (
            <Button variant="default" loading={busy} leftSection={<IconUpload size={16} aria-hidden />} {...props}>
              {t('upload.choose')}
            </Button>
          )}
        </FileButton>
        <Text size="sm" c="dimmed">
          {t('upload.drop')}
        </Text>
      </Group>
    </Paper>
  );
}

/** Errors come first: they are what refuses a file. */
export function FileProblems({ problems }: { problems: Schemas['Problem'][] }): ReactElement | null {
  const { t } = useTranslation('setup');
  const { shown, pager } = usePages(problems.toSorted((a, b) => a.severity.localeCompare(b.severity)));
  if (problems.length === 0) return null;
  return (
    <>
      <ScrollingTable label={t('upload.problems')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={130}>{t('upload.severity')}</Table.Th>
            <Table.Th>{t('upload.place')}</Table.Th>
            <Table.Th>{t('upload.problem')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map(({ severity, file, line, column, message }, index) => (
            <Table.Tr key={index}>
              <Table.Td>
                <Badge color={severity === 'error' ? 'red' : 'yellow'} miw="max-content">
                  {t(`upload.${severity}`)}
                </Badge>
              </Table.Td>
              <Table.Td>
                {[file, line && t('upload.line', { line: String(line) }), column].filter(Boolean).join(', ')}
              </Table.Td>
              <Table.Td>{message}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {pager}
    </>
  );
}

/** A refusal with its problems; a request for consent has its own dialog. */
export function Failure({ error }: { error: unknown }): ReactElement | null {
  if (!error || needsConsent(error)) return null;
  return (
    <>
      <ErrorAlert error={error} />
      {error instanceof ApiError && <FileProblems problems={error.problems ?? []} />}
    </>
  );
}

export function JobUploader({ help, upload }: { help: string; upload: JobUpload }): ReactElement {
  const { mutation, progress } = upload;
  return (
    <Stack>
      <FilePicker help={help} busy={mutation.isPending} onChoose={(file) => mutation.mutate({ file })} />
      {progress && (
        <div>
          <Text size="sm" role="status">
            {progress.label}
          </Text>
          <Progress
            aria-label={progress.label}
            value={(progress.fraction ?? 1) * 100}
            animated={progress.fraction === null}
          />
        </div>
      )}
      <Failure error={mutation.error} />
      <FileProblems problems={mutation.data?.problems ?? []} />
      <ConsentDialog
        error={mutation.error}
        onConfirm={() => mutation.variables && mutation.mutate({ ...mutation.variables, confirm: true })}
        onClose={mutation.reset}
      />
    </Stack>
  );
}
