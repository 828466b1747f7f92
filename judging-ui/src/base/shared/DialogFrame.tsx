import { Group, Modal, type ModalRootProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

/** Mantine's modal, with a named close button and without its second page header. Pages use `Dialog`. */
export function DialogFrame({ title, children, ...modal }: ModalRootProps & { title: string }): ReactElement {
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
