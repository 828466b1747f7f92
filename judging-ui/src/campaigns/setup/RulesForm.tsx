import { Button, Checkbox, Fieldset, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { FormErrors } from '@mantine/form';
import i18next from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { groupBy } from '../../../../src/evaluation/collections';
import { valueAt, withFields } from '../../../../src/evaluation/field-changes';
import type { Schemas } from '../../base/api/client';
import { ConflictAlert, type FieldName, Form, Hint, Loading, QueryBoundary, required, useEdit } from '../../base/ui';
import { modelFields } from '../../judging/second/model-fields';
import { editorOf } from '../../kinds/forms';
import { SETTINGS_PREVIEWS } from '../../kinds/forms';
import { isSetting, type Kind, useKind, useWords } from '../../kinds/queries';
import { useModels } from '../../models/queries';
import { type Task, useTask } from '../scope';
import type { StepProps } from './fields';
import { measureField } from './measure-field';
import { useTaskSaving, useTaskSettings } from './queries';
import { fromInput, type RuleField, RuleInput, toInput } from './RuleInput';

type Settings = Schemas['TaskSettings'];
type Preset = Schemas['KindSettings'];
type Values = Pick<Task, 'title' | 'rehearsal' | 'rules'> & Schemas['TaskEdit'];

const NO_TARGET = { factual: 0, list: 0, definition: 0, yesno: 0 };

/** The form of any kind of task: its fields are those that the kind's schemas describe. */
export function RulesForm(props: StepProps): ReactElement {
  const query = useTaskSettings();
  const ofKind = useKind();
  const models = useModels();
  const { task } = useTask();
  if (!ofKind) return <Loading />;
  const kind = { ...ofKind, fields: [...ofKind.fields, ...modelFields(task, models.data)] };
  return (
    <QueryBoundary query={query}>{(settings) => <Rules {...props} kind={kind} settings={settings} />}</QueryBoundary>
  );
}

function converted(values: Values, fields: RuleField[], convert: typeof toInput): Values {
  const changes = fields.map((field) => ({ path: field.path, value: convert(field, valueAt(values, field.path)) }));
  return withFields(values, changes);
}

function faultOf({ type, least = 0 }: RuleField, value: unknown): string | null {
  if (type === 'choices' && (value as string[]).length === 0) return i18next.t('setup:chooseOne');
  if (type !== 'count' || (Number.isInteger(value) && Number(value) >= least)) return null;
  return i18next.t('setup:wholeNumber', { min: String(least) });
}

/** The server checks the kind's own settings, which may be left empty. One that has an editor is checked by it too. */
function faultsOf(values: Values, fields: RuleField[]): FormErrors {
  const faults: FormErrors = { title: required(values.title) };
  for (const field of fields) {
    const value = valueAt(values, field.path);
    faults[field.path.join('.')] = isSetting(field)
      ? editorOf(field)?.faultOf(value as unknown[])
      : faultOf(field, value);
  }
  const { judges, specialists } = values.rules.judging;
  if (specialists > judges) faults['rules.judging.specialists'] = i18next.t('setup:rules.tooManySpecialists');
  return faults;
}

const ABOUT_JUDGES = ['judges', 'specialists', 'specialistsFor', 'resolve'].map((name) => `rules.judging.${name}`);

/** A field that the other choices make pointless is hidden, and keeps its value. */
function applies({ path }: RuleField, { rules: { judging } }: Values): boolean {
  if (judging.key === 'only') return !ABOUT_JUDGES.includes(path.join('.'));
  return judging.specialists > 0 || !path.includes('specialistsFor');
}

/** Up to four short fields share a row. */
function columnsFor(fields: RuleField[]): number {
  if (fields.some(isSetting)) return 1;
  if (fields.some(({ type }) => type === 'choices')) return 2;
  return fields.length === 3 || fields.length === 4 ? fields.length : 2;
}

function Rules({ kind, settings, onSaved }: StepProps & { kind: Kind; settings: Settings }): ReactElement {
  const { t } = useTranslation(['setup', 'kinds']);
  const { title, rehearsal, rules } = useTask().task;
  const say = useWords();
  const measure = measureField(settings.measures);
  const { form, ...saving } = useEdit({
    stored: { title, rehearsal, rules, targetMix: settings.targetMix ?? NO_TARGET },
    formOf: (stored) => converted(stored, [...kind.fields, measure], toInput),
    fieldsOf: (values) => converted(values, [...kind.fields, measure], fromInput),
    validate: (values) => faultsOf(values, kind.fields),
    ...useTaskSaving(onSaved),
  });

  function nameField(path: string[]): FieldName {
    const field = [...kind.fields, measure].find((one) => one.path.join() === path.join());
    if (!field) return { label: t(path[0] === 'title' ? 'rules.title' : 'rules.rehearsal') };
    const words = new Map(field.choices?.map((choice) => [choice.value, say(choice.title)]));
    const show = (value: unknown): string =>
      editorOf(field)?.textOf(value) ?? words.get(String(value)) ?? String(value);
    return { label: say(field.name ?? field.title), show };
  }

  function fillIn(preset: Preset): void {
    for (const field of kind.fields.filter(isSetting)) {
      const value = valueAt({ rules: { settings: preset } }, field.path);
      if (value !== null) form.setFieldValue(field.path.join('.'), toInput(field, value));
    }
  }

  const Preview = SETTINGS_PREVIEWS[kind.id];
  const shown = kind.fields.filter((field) => applies(field, form.values));
  const sections = groupBy(shown, ({ section }) => say((section ?? kind).title));

  return (
    <Form noValidate action={saving} label={t(onSaved ? 'saveAndGo' : 'save')} onSubmit={saving.submit}>
      <TextInput label={t('rules.title')} maxLength={200} {...form.getInputProps('title')} />
      <Checkbox
        label={t('rules.rehearsal')}
        description={t('rules.rehearsalHelp')}
        {...form.getInputProps('rehearsal', { type: 'checkbox' })}
      />
      <RuleInput field={measure} input={form.getInputProps('rules.measure')} />
      {[...sections].map(([legend, fields]) => (
        <Fieldset key={legend} legend={legend}>
          <Stack gap="sm">
            {fields[0]?.section?.help && <Hint>{say(fields[0].section.help)}</Hint>}
            {fields.some(isSetting) && <Presets kind={kind} onChoose={fillIn} />}
            <SimpleGrid
              cols={{ base: columnsFor(fields) === 4 ? 2 : 1, sm: columnsFor(fields) }}
              style={{ alignItems: 'end' }}
            >
              {fields.map((field) => (
                <RuleInput key={field.path.join()} field={field} input={form.getInputProps(field.path.join('.'))} />
              ))}
            </SimpleGrid>
            {Preview && fields.some(isSetting) && (
              <Preview settings={converted(form.values, fields, fromInput).rules.settings ?? {}} />
            )}
          </Stack>
        </Fieldset>
      ))}
      <ConflictAlert saving={saving} nameField={nameField} />
    </Form>
  );
}

function Presets({ kind, onChoose }: { kind: Kind; onChoose: (preset: Preset) => void }): ReactElement {
  const { t } = useTranslation('kinds');
  const say = useWords();
  return (
    <>
      <Text size="sm" maw="75ch">
        {say(kind.summary)}
      </Text>
      <Group gap="xs">
        {kind.presets.length > 0 && <Text size="sm">{t('fillIn')}</Text>}
        {kind.presets.map(({ id, title, settings }) => (
          <Button key={id} variant="default" size="xs" onClick={() => onChoose(settings)}>
            {say(title)}
          </Button>
        ))}
      </Group>
    </>
  );
}
