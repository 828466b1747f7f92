import { Alert, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, asFormData, type Schemas, unwrap } from '../../base/api/client';
import {
  Bullets,
  ChooseFile,
  EncodingChoice,
  ErrorAlert,
  type Hints,
  ReadAs,
  ReadingOptions,
  requireUnchanged,
} from '../../base/ui';
import { useCampaign } from '../scope';

/** What is wrong in a list of people, line by line. */
export function ListProblems({ problems }: { problems: Schemas['Problem'][] }): ReactElement | null {
  const { t } = useTranslation('people');
  if (problems.length === 0) return null;
  const lines = problems.map(({ line, message }) =>
    line === null ? message : t('list.problem', { line: String(line), message }),
  );
  return (
    <Alert color={problems.some(({ severity }) => severity === 'error') ? 'red' : 'yellow'}>
      <Bullets items={lines} />
    </Alert>
  );
}

/** Fills the list from a file. Nobody is invited yet, and the list can still be edited. */
export function ListFile({ onRead }: { onRead: (list: string) => void }): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id } };
  const [hints, setHints] = useState<Hints>({});
  const read = useMutation({
    mutationFn: async ({ file, hints: chosenHints }: { file: File; hints: Hints }) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/invitations/list/from-file', {
          params,
          body: { ...chosenHints, file: await requireUnchanged(file) },
          bodySerializer: asFormData,
        }),
      ),
    onSuccess: ({ list }) => onRead(list),
    onError: () => onRead(''),
  });
  const { data } = read;
  const file = read.variables?.file;
  function readFile(chosen: File, chosenHints: Hints): void {
    setHints(chosenHints);
    read.mutate({ file: chosen, hints: chosenHints });
  }
  const problems = data?.problems ?? (read.error instanceof ApiError ? read.error.problems : undefined) ?? [];

  return (
    <Stack gap="xs">
      <Group gap="sm">
        <ChooseFile loading={read.isPending} onChoose={(chosen) => readFile(chosen, { ...hints, encoding: undefined })}>
          {t('list.file')}
        </ChooseFile>
        <ReadAs reading={data?.reading} />
      </Group>
      <ListProblems problems={data?.problems ?? []} />
      <ErrorAlert error={read.error} />
      {file && <EncodingChoice problems={problems} onChoose={(encoding) => readFile(file, { ...hints, encoding })} />}
      {file && <ReadingOptions value={hints} onChange={setHints} onApply={() => readFile(file, hints)} />}
    </Stack>
  );
}
