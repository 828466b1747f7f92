import { NativeSelect, Radio, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { ConflictAlert, Form, Hint, PageLink, Section, useEdit } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { type Task, useTask } from '../../campaigns/scope';
import { useTaskSaving } from '../../campaigns/setup/queries';
import { useModels } from '../../models/queries';

const EXTENTS = ['all', 'sample'] as const;

type Stored = { rules: { sample: Schemas['SampleRules'] | null } };
type Values = { extent: (typeof EXTENTS)[number]; model: string };

/** Ballots are chosen from all the runs. A task that no longer fits must still be able to turn it off. */
export const canSample = ({ judging, rules }: Task): boolean => judging === 'labels' || rules.sample !== undefined;

export function SampleSettings({ linksToModels = false }: { linksToModels?: boolean }): ReactElement {
  const { t } = useTranslation(['sampling', 'setup']);
  const { task, path } = useTask();
  const { form, ...saving } = useEdit<Stored, Schemas['SavedSettings'], Values, Schemas['TaskEdit']>({
    stored: { rules: { sample: task.rules.sample ?? null } },
    formOf: ({ rules: { sample } }) => ({ extent: sample ? 'sample' : 'all', model: sample?.model ?? '' }),
    fieldsOf: ({ extent, model }) => ({ rules: { sample: extent === 'all' ? null : { model: model || null } } }),
    wholes: ['rules.sample'],
    ...useTaskSaving(),
  });
  // A folder may name a model before its labels come.
  const names = new Set([...(useModels().data ?? []).map(({ name }) => name), task.rules.sample?.model ?? []].flat());

  return (
    <Section title={t('settings.title')}>
      <Form action={saving} label={t('setup:save')} onSubmit={saving.submit}>
        <Hint maw="95ch">{t('settings.intro')}</Hint>
        <Radio.Group aria-label={t('settings.title')} {...form.getInputProps('extent')}>
          <Stack gap="sm">
            {EXTENTS.map((one) => (
              <Radio key={one} value={one} label={t(`settings.${one}`)} description={t(`settings.${one}Help`)} />
            ))}
          </Stack>
        </Radio.Group>
        {form.values.extent === 'sample' && (
          <Stack gap={4}>
            <NativeSelect
              maw="60ch"
              label={t('settings.model')}
              description={t('settings.modelHelp')}
              data={[{ value: '', label: t('settings.noModel') }, ...names]}
              {...form.getInputProps('model')}
            />
            {linksToModels && (
              <Hint>
                <PageLink to={`${taskPath(path.campaign, path.task)}/judging/models`} underline="always" inherit>
                  {t('settings.models')}
                </PageLink>
              </Hint>
            )}
          </Stack>
        )}
        <ConflictAlert saving={saving} nameField={() => ({ label: t('tab') })} />
      </Form>
    </Section>
  );
}
