import { PasswordInput, type PasswordInputProps, TextInput, type TextInputProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

/** The server's own limits, checked here first to answer beside the field. */
export const MIN_PASSWORD_LENGTH = 10;
export const MAX_LENGTH = 200;

export function LoginField(props: TextInputProps): ReactElement {
  const { t } = useTranslation('accounts');
  return (
    <TextInput
      label={t('fields.login')}
      name="username"
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      maxLength={MAX_LENGTH}
      {...props}
    />
  );
}

export function PasswordField(props: PasswordInputProps): ReactElement {
  const { t } = useTranslation('accounts');
  return <PasswordInput visibilityToggleButtonProps={{ 'aria-label': t('fields.reveal'), tabIndex: 0 }} {...props} />;
}

export function NewPasswordField(props: PasswordInputProps): ReactElement {
  const { t } = useTranslation('accounts');
  const hint = t('fields.passwordHint', { min: String(MIN_PASSWORD_LENGTH) });
  return <PasswordField autoComplete="new-password" description={hint} {...props} />;
}

export function usePasswordRule(): (password: string) => string | null {
  const { t } = useTranslation('accounts');
  return ({ length }) => {
    if (length < MIN_PASSWORD_LENGTH) return t('fields.passwordTooShort');
    return length > MAX_LENGTH ? t('fields.passwordTooLong', { max: String(MAX_LENGTH) }) : null;
  };
}
