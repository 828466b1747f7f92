import { Button, FileButton, Paper, Stack, Text } from '@mantine/core';
import { IconFileText, IconUpload } from '@tabler/icons-react';
import { type DragEvent, type ReactElement, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  file: File | null;
  onChoose: (file: File) => void;
}

export function FileDrop({ file, onChoose }: Props): ReactElement {
  const { t } = useTranslation('runs');
  const [hovered, setHovered] = useState(false);
  const [several, setSeveral] = useState(false);
  const resetInput = useRef<() => void>(null);
  const Picture = file ? IconFileText : IconUpload;

  function take(files: File[]): void {
    setSeveral(files.length > 1);
    if (files.length === 1 && files[0]) onChoose(files[0]);
    // Otherwise the browser ignores a corrected file that has the same name.
    resetInput.current?.();
  }

  function hover(event: DragEvent): void {
    event.preventDefault();
    setHovered(event.type === 'dragover');
  }

  return (
    <Paper
      withBorder
      p="lg"
      bg={hovered ? 'var(--mantine-primary-color-light)' : undefined}
      style={{ borderStyle: 'dashed', borderWidth: 2 }}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        take([...event.dataTransfer.files]);
      }}
    >
      <Stack align="center" gap="xs" ta="center">
        <Picture size={28} stroke={1.5} color="var(--mantine-color-dimmed)" aria-hidden />
        <Text fw={file ? 600 : undefined} style={{ overflowWrap: 'anywhere' }}>
          {file?.name ?? t('upload.drop')}
        </Text>
        <FileButton resetRef={resetInput} onChange={(chosen) => take(chosen ? [chosen] : [])}>
          {(props) => (
            <Button variant="default" {...props}>
              {t(file ? 'upload.chooseAnother' : 'upload.choose')}
            </Button>
          )}
        </FileButton>
        {several && (
          <Text size="sm" c="red" role="alert">
            {t('upload.oneAtATime')}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}
