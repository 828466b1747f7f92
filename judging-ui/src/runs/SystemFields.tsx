import { Checkbox, Group, Radio, Textarea } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Run } from './queries';

export type System = Pick<Run, 'description' | 'method' | 'resources' | 'shareable'>;

const METHODS = ['automatic', 'manual'] as const;

export function systemOf(run?: Run): System {
  const { description = '', method = null, resources = '', shareable = false } = run ?? {};
  return { description, method, resources, shareable };
}

export function SystemFields({ value, onChange }: { value: System; onChange: (system: System) => void }): ReactElement {
  const { t } = useTranslation('runs');
  return (
    <>
      <Radio.Group
        label={t('system.method')}
        value={value.method}
        onChange={(chosen) => onChange({ ...value, method: METHODS.find((method) => method === chosen) ?? null })}
      >
        <Group mt={4}>
          {METHODS.map((method) => (
            <Radio key={method} value={method} label={t(`system.${method}`)} />
          ))}
        </Group>
      </Radio.Group>
      {(['description', 'resources'] as const).map((field) => (
        <Textarea
          key={field}
          label={t(`system.${field}`)}
          rows={2}
          resize="vertical"
          maxLength={5000}
          value={value[field]}
          onChange={(event) => onChange({ ...value, [field]: event.currentTarget.value })}
        />
      ))}
      <Checkbox
        label={t('system.shareable')}
        checked={value.shareable}
        onChange={(event) => onChange({ ...value, shareable: event.currentTarget.checked })}
      />
    </>
  );
}
