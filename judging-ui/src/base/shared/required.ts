import i18next from 'i18next';

/** The rule of a text field that must be filled in, for `useForm` and `useEdit`. */
export const required = (text: string): string | null => (text.trim() ? null : i18next.t('required'));
