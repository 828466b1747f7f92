import { NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Details, Form, Hint } from '../../base/ui';
import { type Choice, ModelChoice } from '../../campaigns/endpoints/ModelChoice';
import { useWords } from '../../kinds/queries';
import type { en } from './locales/en';
import { useStart } from './queries';

type System = Schemas['OfferedSystem'];

const COLUMNS = { base: 1, sm: 2, lg: 3 };
const CAP = { min: 1, allowDecimal: false, allowNegative: false, hideControls: true };

const capOf = (typed: string | number): number | undefined => (typed === '' ? undefined : Number(typed));

export function SystemForm({ systems, models }: { systems: System[]; models: Choice }): ReactElement | null {
  const { t } = useTranslation('systems');
  const say = useWords();
  const start = useStart();
  const form = useForm({ initialValues: { system: '', embeddingModel: '', name: '', maxCalls: '', maxTokens: '' } });
  const [settings, setSettings] = useState<Record<string, string>>({});
  const { values } = form;
  const system = systems.find(({ name }) => name === values.system) ?? systems[0];
  if (!system || !models.chosen) return null;

  const { endpoint, model } = models.chosen;
  const others = models.offered.filter((one) => one.endpoint === endpoint).map((one) => one.model);
  const isDense = settings['retrieval'] === 'dense';
  const embeddingModel = others.find((one) => one === values.embeddingModel) ?? others.at(-1);
  const submit = (): void =>
    start.mutate({
      system: system.name,
      endpoint,
      model,
      settings: Object.fromEntries(Object.entries(settings).filter(([, value]) => value.trim() !== '')),
      embeddingModel: isDense ? embeddingModel : undefined,
      name: values.name.trim() || undefined,
      maxCalls: capOf(values.maxCalls),
      maxTokens: capOf(values.maxTokens),
    });

  return (
    <Form action={start} label={t('start')} button={{ variant: 'default' }} onSubmit={submit}>
      <div>
        <SimpleGrid cols={COLUMNS}>
          <NativeSelect
            label={t('system')}
            data={systems.map(({ name }) => name)}
            value={system.name}
            onChange={({ currentTarget }) => {
              form.setFieldValue('system', currentTarget.value);
              setSettings({});
            }}
          />
          <ModelChoice choice={models} />
        </SimpleGrid>
        <Hint mt={4}>{say(system.summary)}</Hint>
      </div>
      <Details summary={t('more')}>
        <SimpleGrid cols={COLUMNS} mt="xs" style={{ alignItems: 'end' }}>
          {system.settings.map((setting) => (
            <Setting
              key={setting.name}
              setting={setting}
              retrieves={system.settings.some(({ name }) => name === 'retrieval')}
              value={settings[setting.name]}
              onChange={(value) => setSettings({ ...settings, [setting.name]: value })}
            />
          ))}
          {isDense && (
            <NativeSelect
              label={t('embeddingModel')}
              data={others}
              {...form.getInputProps('embeddingModel')}
              value={embeddingModel}
            />
          )}
          <NumberInput {...CAP} label={t('maxCalls')} {...form.getInputProps('maxCalls')} />
          <NumberInput {...CAP} label={t('maxTokens')} {...form.getInputProps('maxTokens')} />
          <TextInput label={t('name')} description={t('nameHelp')} maxLength={150} {...form.getInputProps('name')} />
        </SimpleGrid>
      </Details>
    </Form>
  );
}

interface SettingProps {
  setting: System['settings'][number];
  /** Otherwise its `passages` are those that it writes. */
  retrieves: boolean;
  value: string | undefined;
  onChange: (value: string) => void;
}

/** Under the name that the command gives it, with a few words if this page knows it. */
function Setting({ setting, retrieves, value, onChange }: SettingProps): ReactElement {
  const { name, default: usual, choices } = setting;
  const { t, i18n } = useTranslation('systems');
  const topic = name === 'passages' && !retrieves ? 'passagesWritten' : name;
  const key = `settings.${topic as keyof typeof en.settings}` as const;
  const field = {
    label: name,
    description: i18n.exists(`systems:${key}`) && t(key),
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  if (choices) return <NativeSelect {...field} data={choices} value={value ?? usual} />;
  return <TextInput {...field} inputMode="decimal" placeholder={usual} value={value ?? ''} />;
}
