import { Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, asFormData, unwrap } from '../../base/api/client';
import {
  ChooseFile,
  EncodingChoice,
  ErrorAlert,
  type Hints,
  ReadAs,
  ReadingOptions,
  requireUnchanged,
} from '../../base/ui';
import { useCampaign } from '../scope';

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
  const line = (number: number | null, message: string): string =>
    number === null ? message : t('list.problem', { line: String(number), message });

  return (
    <Stack gap="xs">
      <Group gap="sm">
        <ChooseFile loading={read.isPending} onChoose={(chosen) => readFile(chosen, { ...hints, encoding: undefined })}>
          {t('list.file')}
        </ChooseFile>
        <ReadAs reading={data?.reading} />
      </Group>
      {data?.problems.map((problem, index) => (
        <Text key={index} size="sm" c={problem.severity === 'error' ? 'red' : undefined} role="alert">
          {line(problem.line, problem.message)}
        </Text>
      ))}
      <ErrorAlert error={read.error} />
      {file && <EncodingChoice problems={problems} onChoose={(encoding) => readFile(file, { ...hints, encoding })} />}
      {file && <ReadingOptions value={hints} onChange={setHints} onApply={() => readFile(file, hints)} />}
    </Stack>
  );
}
