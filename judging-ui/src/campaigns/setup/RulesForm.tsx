import { Checkbox, Fieldset, Group, NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { ConflictAlert, Form, Hint, QueryBoundary, required, useEdit } from '../../base/ui';
import { hasLabels, useTask } from '../scope';
import { KindRulesForm } from '../../kinds/KindRulesForm';
import type { StepProps } from './fields';
import { QUESTION_TYPES, useTaskSaving, useTaskSettings } from './queries';
import { useRuleNames } from './rule-names';

const LABELS = ['correct', 'inexact', 'unsupported', 'incorrect'] as const;
const NO_TARGET = { factual: 0, list: 0, definition: 0, yesno: 0 };

export function RulesForm(props: StepProps): ReactElement {
  const query = useTaskSettings();
  if (!hasLabels(useTask().task)) return <KindRulesForm {...props} />;
  return <QueryBoundary query={query}>{(settings) => <Rules {...props} settings={settings} />}</QueryBoundary>;
}

function Rules({ settings, onSaved }: StepProps & { settings: Schemas['TaskSettings'] }): ReactElement {
  const { t } = useTranslation(['setup', 'campaigns']);
  const { task } = useTask();
  const nameField = useRuleNames();
  const from = (min: number) => (value: number) =>
    Number.isInteger(value) && value >= min ? null : t('wholeNumber', { min: String(min) });
  const eachFrom = (min: number): Record<string, ReturnType<typeof from>> =>
    Object.fromEntries(QUESTION_TYPES.map((type) => [type, from(min)]));
  const some = (chosen: string[]): string | null => (chosen.length > 0 ? null : t('chooseOne'));
  const { form, ...saving } = useEdit({
    stored: {
      title: task.title,
      rehearsal: task.rehearsal,
      rules: task.rules,
      targetMix: settings.targetMix ?? NO_TARGET,
    },
    ...useTaskSaving(onSaved),
    validate: {
      title: required,
      targetMix: eachFrom(0),
      rules: {
        units: some,
        credit: some,
        runsPerTeam: from(1),
        maxPassage: from(1),
        maxAnswers: eachFrom(1),
        judging: {
          judges: from(1),
          specialists: (value, { rules }) =>
            value > rules.judging.judges ? t('rules.tooManySpecialists') : from(0)(value),
        },
      },
    },
  });

  const number = (path: string, label: string): ReactElement => (
    <NumberInput key={path} label={label} {...form.getInputProps(path)} />
  );
  const select = (path: string, label: string, choices: Record<string, string>): ReactElement => (
    <NativeSelect
      label={label}
      data={Object.entries(choices).map(([value, text]) => ({ value, label: text }))}
      {...form.getInputProps(path)}
    />
  );
  const byType = (path: string): ReactElement => (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      {QUESTION_TYPES.map((type) => number(`${path}.${type}`, t(`campaigns:types.${type}`)))}
    </SimpleGrid>
  );
  const mayJudgePassages = task.hasCorpus || task.rules.units.includes('passage');

  return (
    <Form noValidate action={saving} label={t(onSaved ? 'saveAndGo' : 'save')} onSubmit={saving.submit}>
      <TextInput label={t('rules.title')} maxLength={200} {...form.getInputProps('title')} />
      <Checkbox
        label={t('rules.rehearsal')}
        description={t('rules.rehearsalHelp')}
        {...form.getInputProps('rehearsal', { type: 'checkbox' })}
      />
      <Fieldset legend={t('rules.runs')}>
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} style={{ alignItems: 'end' }}>
          {number('rules.runsPerTeam', t('rules.runsPerTeam'))}
          {number('rules.maxPassage', t('rules.maxPassage'))}
          {select('rules.passageCheck', t('rules.passageCheck'), t('rules.passageChecks', { returnObjects: true }))}
        </SimpleGrid>
      </Fieldset>
      <Fieldset legend={t('rules.maxAnswers')}>{byType('rules.maxAnswers')}</Fieldset>
      <Fieldset legend={t('rules.judging')}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {number('rules.judging.judges', t('rules.judges'))}
          {number('rules.judging.specialists', t('rules.specialists'))}
          {form.values.rules.judging.specialists > 0 &&
            select(
              'rules.judging.specialistsFor',
              t('rules.specialistsFor'),
              t('rules.specialistDuties', { returnObjects: true }),
            )}
          {select('rules.judging.resolve', t('rules.resolve'), t('rules.resolves', { returnObjects: true }))}
          {select('rules.judging.matching', t('rules.matching'), t('rules.matchings', { returnObjects: true }))}
          <Checkbox.Group
            label={t('rules.units')}
            description={mayJudgePassages ? undefined : t('rules.passagesNeedCorpus')}
            {...form.getInputProps('rules.units')}
          >
            <Group my={6}>
              <Checkbox value="answer" label={t('rules.unitNames.answer')} />
              <Checkbox value="passage" label={t('rules.unitNames.passage')} disabled={!mayJudgePassages} />
            </Group>
          </Checkbox.Group>
          <Checkbox.Group label={t('rules.credit')} {...form.getInputProps('rules.credit')}>
            <Group my={6}>
              {LABELS.map((label) => (
                <Checkbox key={label} value={label} label={t(`campaigns:labels.${label}`)} />
              ))}
            </Group>
          </Checkbox.Group>
        </SimpleGrid>
      </Fieldset>
      <Fieldset legend={t('rules.mix')}>
        <Hint mb="xs">{t('rules.mixHelp')}</Hint>
        {byType('targetMix')}
      </Fieldset>
      <ConflictAlert saving={saving} nameField={nameField} />
    </Form>
  );
}
