import { notifications } from '@mantine/notifications';
import i18next from 'i18next';
import { messageOf } from '../api/client';

function notify(color: string, message: string, autoClose: number | false): void {
  notifications.show({
    color,
    message,
    autoClose,
    withBorder: true,
    closeButtonProps: { 'aria-label': i18next.t('close') },
  });
}

export function notifySuccess(message: string): void {
  notify('teal', message, 5000);
}

/** Stays until it is closed. Beside a form, prefer `ErrorAlert`. */
export function notifyError(error: unknown): void {
  notify('red', messageOf(error), false);
}
