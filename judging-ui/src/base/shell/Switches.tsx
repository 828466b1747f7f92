import { ActionIcon, Button, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { MoonIcon, SunIcon } from 'lucide-react';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { chooseLanguage, useLanguage } from '../i18n/language';

const NAMES = { en: 'English', fr: 'Français' };

export function LanguageSwitch(): ReactElement {
  const queryClient = useQueryClient();
  const other = useLanguage() === 'en' ? 'fr' : 'en';

  async function choose(): Promise<void> {
    await chooseLanguage(other);
    // Some of the words on the page come from the server.
    await queryClient.invalidateQueries();
  }

  return (
    <Button variant="subtle" color="gray" px="xs" lang={other} onClick={() => void choose()}>
      {NAMES[other]}
    </Button>
  );
}

export function ColorSchemeSwitch(): ReactElement {
  const { t } = useTranslation('shell');
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark' ? 'light' : 'dark';
  const Icon = other === 'dark' ? MoonIcon : SunIcon;
  const label = t(`scheme.${other}`);
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size={36}
      aria-label={label}
      title={label}
      onClick={() => setColorScheme(other)}
    >
      <Icon size={18} aria-hidden />
    </ActionIcon>
  );
}
