import { NativeSelect, Paper, SimpleGrid, Text, Textarea, type TextareaProps, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import i18next from 'i18next';
import type { ComponentProps, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Markdown } from '../../base/ui';

type SelectProps = ComponentProps<typeof NativeSelect>;

/** UTC-12 is "anywhere on Earth", the usual zone of deadlines. */
const ZONES = ['UTC', 'UTC-12', ...Intl.supportedValuesOf('timeZone')];

export const validId = (id: string): string | null =>
  /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/.test(id) ? null : i18next.t('setup:fields.badId');

function idFrom(name: string): string {
  const letters = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (letters.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 64);
}

/** The id follows the title, until it is edited by hand. */
export function useIdFromTitle<Values extends { title: string; id: string }>(form: UseFormReturnType<Values>): void {
  form.watch('title', ({ value, previousValue }) => {
    if (form.getValues().id !== idFrom(String(previousValue))) return;
    form.setValues((values) => ({ ...values, id: idFrom(String(value)) }));
    form.clearFieldError('id');
  });
}

export function IdField(props: ComponentProps<typeof TextInput>): ReactElement {
  const { t } = useTranslation('setup');
  return <TextInput label={t('fields.id')} description={t('fields.idHelp')} autoCapitalize="none" {...props} />;
}

export function LanguageField(props: SelectProps): ReactElement {
  const { t } = useTranslation('setup');
  const data = (['fr', 'en'] as const).map((value) => ({ value, label: t(`fields.languages.${value}`) }));
  return <NativeSelect label={t('fields.language')} data={data} {...props} />;
}

export function ZoneField(props: SelectProps): ReactElement {
  const { t } = useTranslation('setup');
  const data = [...new Set([...ZONES, String(props.value)])];
  return <NativeSelect label={t('fields.timezone')} description={t('fields.timezoneHelp')} data={data} {...props} />;
}

/** The preview is in the language `lang`. */
export function MarkdownField({ lang, description, ...field }: TextareaProps): ReactElement {
  const { t } = useTranslation('setup');
  const text = String(field.value);
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Textarea {...field} description={description ?? t('markdown.help')} resize="vertical" />
      <Paper withBorder p="md" role="group" aria-label={t('markdown.preview')} miw={0}>
        <Text size="xs" c="dimmed" mb="xs">
          {t('markdown.preview')}
        </Text>
        {text.trim() ? <Markdown lang={lang}>{text}</Markdown> : <Text c="dimmed">{t('markdown.empty')}</Text>}
      </Paper>
    </SimpleGrid>
  );
}

export interface StepProps {
  /** In the guided set-up: goes to the next step. */
  onSaved?: () => void;
}
