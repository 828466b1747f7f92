import { Button, type ButtonProps, FileButton, Paper, Text } from '@mantine/core';
import { UploadIcon } from 'lucide-react';
import { type DragEvent, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  onChoose: (file: File) => void;
  children: ReactNode;
}

export function ChooseFile({ onChoose, accept, ...button }: Props & ButtonProps & { accept?: string }): ReactElement {
  const reset = useRef<() => void>(null);

  function take(file: File | null): void {
    if (file) onChoose(file);
    // Otherwise the browser ignores a corrected file that has the same name.
    reset.current?.();
  }

  return (
    <FileButton accept={accept} resetRef={reset} onChange={take}>
      {(props) => (
        <Button variant="default" leftSection={<UploadIcon size={16} aria-hidden />} {...props} {...button} />
      )}
    </FileButton>
  );
}

/** A frame on which one file can be dropped. */
export function DropZone({ onChoose, children }: Props): ReactElement {
  const { t } = useTranslation();
  const [hovered, setHovered] = useState(false);
  const [several, setSeveral] = useState(false);

  function hover(event: DragEvent): void {
    event.preventDefault();
    setHovered(event.type === 'dragover');
  }

  function drop(event: DragEvent): void {
    hover(event);
    const [file, ...others] = event.dataTransfer.files;
    setSeveral(others.length > 0);
    if (file && others.length === 0) onChoose(file);
  }

  return (
    <Paper
      withBorder
      p="md"
      bg={hovered ? 'var(--mantine-primary-color-light)' : undefined}
      style={{ borderStyle: 'dashed', borderWidth: 2 }}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={drop}
      onClick={() => setSeveral(false)}
    >
      {children}
      {several && (
        <Text size="sm" c="red" role="alert" mt="xs">
          {t('oneAtATime')}
        </Text>
      )}
    </Paper>
  );
}
