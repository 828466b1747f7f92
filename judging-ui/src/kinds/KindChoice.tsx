import { NativeSelect, Radio, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DEFAULT_KIND } from '../../../src/evaluation/rules';
import type { Schemas } from '../base/api/client';
import { useKinds, useWords } from './queries';

export type Choice = Pick<Schemas['NewTask'], 'kind' | 'preset'>;

export function KindChoice({ value, onChange }: { value: Choice; onChange: (choice: Choice) => void }): ReactElement {
  const { t } = useTranslation('kinds');
  const kinds = useKinds();
  const say = useWords();
  const { kind = DEFAULT_KIND, preset = '' } = value;
  const presets = kinds.find(({ id }) => id === kind)?.presets ?? [];
  return (
    <>
      <Radio.Group label={t('choice')} value={kind} onChange={(id) => onChange({ kind: id as Choice['kind'] })}>
        <Stack gap="sm" mt="xs">
          {kinds.map(({ id, title, summary }) => (
            <Radio key={id} value={id} label={say(title)} description={say(summary)} />
          ))}
        </Stack>
      </Radio.Group>
      {presets.length > 0 && (
        <NativeSelect
          label={t('preset')}
          description={t('presetHelp')}
          data={[
            { value: '', label: t('noPreset') },
            ...presets.map(({ id, title }) => ({ value: id, label: say(title) })),
          ]}
          value={preset}
          onChange={(event) => onChange({ kind, preset: event.currentTarget.value || undefined })}
        />
      )}
    </>
  );
}
