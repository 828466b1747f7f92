import { Button, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ENCODING_NAMES } from '../../../../src/evaluation/encodings';
import type { Schemas } from '../api/client';
import { Details, Hint } from './text';

type Reading = Schemas['Reading'];

export interface Hints {
  encoding?: NonNullable<Reading['encoding']> | undefined;
  separator?: NonNullable<Reading['separator']> | undefined;
  sheet?: string | undefined;
}

const SEPARATORS = ['tab', 'comma', 'semicolon', 'pipe'] as const;

interface Props {
  value: Hints;
  onChange: (hints: Hints) => void;
  /** Where the file was read as soon as it was chosen. */
  onApply?: () => void;
}

export function ReadingOptions({ value, onChange, onApply }: Props): ReactElement {
  const { t } = useTranslation('shared');
  const detected = { value: '', label: t('reading.detected') };
  const set = (hint: keyof Hints, text: string): void => onChange({ ...value, [hint]: text.trimStart() || undefined });
  return (
    <Details summary={t('reading.title')} py={4}>
      <SimpleGrid cols={{ base: 1, sm: 3 }} mt="xs" maw={720}>
        <NativeSelect
          label={t('reading.encoding')}
          data={[detected, ...Object.entries(ENCODING_NAMES).map(([name, label]) => ({ value: name, label }))]}
          value={value.encoding ?? ''}
          onChange={({ target }) => set('encoding', target.value)}
        />
        <NativeSelect
          label={t('reading.separator')}
          data={[detected, ...SEPARATORS.map((name) => ({ value: name, label: t(`reading.${name}`) }))]}
          value={value.separator ?? ''}
          onChange={({ target }) => set('separator', target.value)}
        />
        <TextInput
          label={t('reading.sheet')}
          placeholder={t('reading.detected')}
          maxLength={200}
          value={value.sheet ?? ''}
          onChange={({ target }) => set('sheet', target.value)}
        />
      </SimpleGrid>
      {onApply && (
        <Button variant="default" size="xs" mt="sm" onClick={onApply}>
          {t('reading.again')}
        </Button>
      )}
    </Details>
  );
}

export function ReadAs({ reading }: { reading: Reading | null | undefined }): ReactElement | null {
  return reading ? <Hint>{reading.summary}</Hint> : null;
}
