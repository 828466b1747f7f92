import {
  Button,
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { ConflictAlert, type FieldName, Form, Loading, required, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { linesOf } from '../questions/question-form';
import type { StepProps } from '../campaigns/setup/fields';
import { useTaskSaving } from '../campaigns/setup/queries';
import { useRuleNames } from '../campaigns/setup/rule-names';
import { type Kind, useOtherKind, useWords } from './queries';

type Fields = Record<string, string | number>;

const fieldsOf = (settings: Schemas['KindSettings']): Fields =>
  Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, Array.isArray(value) ? value.join('\n') : value]),
  );

function settingsOf(kind: Kind, fields: Fields, stored: Schemas['KindSettings']): Schemas['KindSettings'] {
  const entries = kind.settings.flatMap(({ key, type }) => {
    const value = fields[key] ?? '';
    // An emptied list is said, or its default would come back.
    if (value === '' && !(type === 'list' && key in stored)) return [];
    return [[key, type === 'list' ? linesOf(String(value)) : value] as const];
  });
  return Object.fromEntries(entries);
}

/** The rules of a kind without labels: a few common ones, and a field for each of its settings. */
export function KindRulesForm(props: StepProps): ReactElement {
  const kind = useOtherKind();
  return kind ? <Rules {...props} kind={kind} /> : <Loading />;
}

function Rules({ kind, onSaved }: StepProps & { kind: Kind }): ReactElement {
  const { t } = useTranslation(['kinds', 'setup']);
  const { title, rehearsal, rules } = useTask().task;
  const say = useWords();
  const nameRule = useRuleNames();
  const fromOne = (value: number): string | null =>
    Number.isInteger(value) && value >= 1 ? null : t('setup:wholeNumber', { min: '1' });
  const blank = Object.fromEntries(kind.settings.map(({ key }) => [key, '']));
  const { form, ...saving } = useEdit({
    stored: { title, rehearsal, rules },
    formOf: (stored) => ({ ...stored, settings: { ...blank, ...fieldsOf(stored.rules.settings ?? {}) } }),
    fieldsOf: ({ settings, ...values }) => ({
      ...values,
      rules: { ...values.rules, settings: settingsOf(kind, settings, values.rules.settings ?? {}) },
    }),
    validate: { title: required, rules: { runsPerTeam: fromOne, judging: { judges: fromOne } } },
    ...useTaskSaving(onSaved),
  });

  function nameField(path: string[]): FieldName {
    const setting = kind.settings.find(({ key }) => path.join('.') === `rules.settings.${key}`);
    return setting ? { label: say(setting.title) } : nameRule(path);
  }

  const fieldOf = ({ key, type, title: name, help, choices }: Kind['settings'][number]): ReactElement => {
    const props = { label: say(name), description: say(help), ...form.getInputProps(`settings.${key}`) };
    if (type === 'choice') return <NativeSelect key={key} {...props} data={choices} />;
    if (type === 'count') return <NumberInput key={key} {...props} />;
    if (type === 'text') return <TextInput key={key} {...props} />;
    return (
      <Textarea key={key} {...props} description={`${say(help)} ${t('oneALine')}`} autosize minRows={2} maxRows={8} />
    );
  };

  return (
    <Form noValidate action={saving} label={t(onSaved ? 'setup:saveAndGo' : 'setup:save')} onSubmit={saving.submit}>
      <TextInput label={t('setup:rules.title')} maxLength={200} {...form.getInputProps('title')} />
      <Checkbox
        label={t('setup:rules.rehearsal')}
        description={t('setup:rules.rehearsalHelp')}
        {...form.getInputProps('rehearsal', { type: 'checkbox' })}
      />
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <NumberInput label={t('setup:rules.runsPerTeam')} {...form.getInputProps('rules.runsPerTeam')} />
        {kind.takes.ballots && <NumberInput label={t('judges')} {...form.getInputProps('rules.judging.judges')} />}
      </SimpleGrid>
      <Fieldset legend={say(kind.title)}>
        <Stack>
          <Text size="sm" maw="75ch">
            {say(kind.summary)}
          </Text>
          {kind.presets.length > 0 && (
            <Group gap="xs">
              <Text size="sm">{t('fillIn')}</Text>
              {kind.presets.map((preset) => (
                <Button
                  key={preset.id}
                  variant="default"
                  size="xs"
                  onClick={() =>
                    form.setFieldValue('settings', { ...form.values.settings, ...fieldsOf(preset.settings) })
                  }
                >
                  {say(preset.title)}
                </Button>
              ))}
            </Group>
          )}
          {kind.settings.map(fieldOf)}
        </Stack>
      </Fieldset>
      <ConflictAlert saving={saving} nameField={nameField} />
    </Form>
  );
}
