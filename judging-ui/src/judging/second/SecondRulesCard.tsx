import { SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ConflictAlert, Form, Hint, QueryBoundary, Section, useEdit } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { useTaskSaving } from '../../campaigns/setup/queries';
import { type RuleField, RuleInput } from '../../campaigns/setup/RuleInput';
import { useWords } from '../../kinds/queries';
import { useModels } from '../../models/queries';
import { modelFields } from './model-fields';

/** On the Models page. The task's rules form has the same fields. */
export function SecondRulesCard(): ReactElement {
  const { t } = useTranslation('second');
  const { task } = useTask();
  return (
    <Section title={t('rules.title')}>
      <QueryBoundary query={useModels()}>
        {(models) => {
          const fields = modelFields(task, models);
          return fields.length === 0 ? <Hint>{t('rules.noModel')}</Hint> : <Choice fields={fields} />;
        }}
      </QueryBoundary>
    </Section>
  );
}

function Choice({ fields }: { fields: RuleField[] }): ReactElement {
  const { t } = useTranslation('second');
  const say = useWords();
  const { second, secondLook } = useTask().task.rules.judging;
  const { form, ...saving } = useEdit({
    stored: { rules: { judging: { second, secondLook } } },
    formOf: ({ rules: { judging } }) => ({
      rules: { judging: { second: judging.second ?? '', secondLook: judging.secondLook ?? '' } },
    }),
    fieldsOf: ({ rules: { judging } }) => ({
      rules: { judging: { second: judging.second || null, secondLook: judging.secondLook || null } },
    }),
    ...useTaskSaving(),
  });
  const nameField = (path: string[]): { label: string } => {
    const field = fields.find((one) => one.path.join() === path.join());
    return { label: field ? say(field.title) : t('rules.title') };
  };
  return (
    <Form action={saving} label={t('rules.save')} onSubmit={saving.submit}>
      <Hint maw="95ch">{t('rules.help')}</Hint>
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'end' }}>
        {fields.map((field) => (
          <RuleInput key={field.path.join()} field={field} input={form.getInputProps(field.path.join('.'))} />
        ))}
      </SimpleGrid>
      <ConflictAlert saving={saving} nameField={nameField} />
    </Form>
  );
}
