import { Stack, Text } from '@mantine/core';
import { FileTextIcon, UploadIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ChooseFile, DropZone } from '../base/ui';

interface Props {
  file: File | null;
  onChoose: (file: File) => void;
}

export function FileDrop({ file, onChoose }: Props): ReactElement {
  const { t } = useTranslation('runs');
  const Picture = file ? FileTextIcon : UploadIcon;

  return (
    <DropZone onChoose={onChoose}>
      <Stack align="center" gap="xs" ta="center">
        <Picture size={28} strokeWidth={1.5} color="var(--mantine-color-dimmed)" aria-hidden />
        <Text fw={file ? 600 : undefined} style={{ overflowWrap: 'anywhere' }}>
          {file?.name ?? t('upload.drop')}
        </Text>
        <ChooseFile leftSection={null} onChoose={onChoose}>
          {t(file ? 'upload.chooseAnother' : 'upload.choose')}
        </ChooseFile>
      </Stack>
    </DropZone>
  );
}
