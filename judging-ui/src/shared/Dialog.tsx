import { Group, Modal, type ModalProps } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface Props extends Pick<ModalProps, 'opened' | 'onClose' | 'size'> {
  title: string;
  children: ReactNode;
}

/** Mantine's modal, with a named close button and without its second page header. */
export function Dialog({ title, children, ...modal }: Props): ReactElement {
  const { t } = useTranslation();
  return (
    <Modal.Root centered {...modal}>
      <Modal.Overlay />
      <Modal.Content>
        <Group justify="space-between" wrap="nowrap" p="md">
          <Modal.Title fw={700} fz="lg" lh="xs">
            {title}
          </Modal.Title>
          <Modal.CloseButton aria-label={t('close')} />
        </Group>
        <Modal.Body pt={0}>{children}</Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
