import { Button, FileButton, Group, Stack, Text } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, asFormData, unwrap } from '../api/client';
import { useCampaign } from '../campaigns/scope';
import { requireUnchanged } from '../shared/chosen-file';
import { ErrorAlert } from '../shared/ErrorAlert';
import { type Hints, ReadAs, ReadingOptions } from '../shared/ReadingOptions';

/** Fills the list from a file. Nobody is invited yet, and the list can still be edited. */
export function ListFile({ onRead }: { onRead: (list: string) => void }): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id } };
  const [hints, setHints] = useState<Hints>({});
  const resetInput = useRef<() => void>(null);
  const read = useMutation({
    mutationFn: async (file: File) =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/invitations/list/from-file', {
          params,
          body: { ...hints, file: await requireUnchanged(file) },
          bodySerializer: asFormData,
        }),
      ),
    onSuccess: ({ list }) => onRead(list),
    onError: () => onRead(''),
    onSettled: () => resetInput.current?.(),
  });
  const { data, variables: file } = read;
  const line = (number: number | null, message: string): string =>
    number === null ? message : t('list.problem', { line: String(number), message });

  return (
    <Stack gap="xs">
      <Group gap="sm">
        <FileButton resetRef={resetInput} onChange={(chosen) => chosen && read.mutate(chosen)}>
          {(props) => (
            <Button
              variant="default"
              loading={read.isPending}
              leftSection={<IconUpload size={16} aria-hidden />}
              {...props}
            >
              {t('list.file')}
            </Button>
          )}
        </FileButton>
        <ReadAs reading={data?.reading} />
      </Group>
      {data?.problems.map((problem, index) => (
        <Text key={index} size="sm" c={problem.severity === 'error' ? 'red' : undefined} role="alert">
          {line(problem.line, problem.message)}
        </Text>
      ))}
      <ErrorAlert error={read.error} />
      {file && <ReadingOptions value={hints} onChange={setHints} onApply={() => read.mutate(file)} />}
    </Stack>
  );
}
