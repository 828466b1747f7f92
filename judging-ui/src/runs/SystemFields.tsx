import { Checkbox, Group, Radio } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TextBox } from '../base/ui';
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
        onChange={(method) => onChange({ ...value, method })}
      >
        <Group mt={4}>
          {METHODS.map((method) => (
            <Radio key={method} value={method} label={t(`system.${method}`)} />
          ))}
        </Group>
      </Radio.Group>
      {(['description', 'resources'] as const).map((field) => (
        <TextBox
          key={field}
          label={t(`system.${field}`)}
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
