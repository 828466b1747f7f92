import { NativeSelect, NumberInput, Radio, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { BOARD_AUDIENCES, BOARD_OPENINGS, BOARD_ROWS, DEFAULT_LEADERBOARD } from '../../../src/evaluation/rules';
import type { Schemas } from '../base/api/client';
import { ConflictAlert, Form, useEdit } from '../base/ui';
import { useModelChoice } from '../campaigns/endpoints/ModelChoice';
import { isJudged, useTask } from '../campaigns/scope';
import { useTaskSaving } from '../campaigns/setup/queries';
import { BoardGrader } from '../grading/BoardGrader';

type Rules = Schemas['LeaderboardRules'];
type Values = Omit<Rules, 'opens' | 'grader'> & { opens: Rules['opens'] | 'none'; grader: string };

type Stored = { rules: { leaderboard: (Omit<Rules, 'grader'> & { grader?: string | null }) | null } };

const CHOICES = ['none', ...BOARD_OPENINGS] as const;

export function LeaderboardForm(): ReactElement {
  const grader = useTask().task.rules.leaderboard?.grader;
  return (
    <>
      <Settings />
      {grader !== undefined && <BoardGrader model={grader} />}
    </>
  );
}

/** The models that could grade the task's board: the one that does, and those that the server may call. */
function useGraders(): string[] {
  const { task } = useTask();
  const offered = useModelChoice().offered.map(({ model }) => model);
  const hasItems = isJudged(task) || task.rules.judging.key === 'only';
  return hasItems ? [...new Set([task.rules.leaderboard?.grader ?? [], offered].flat())] : [];
}

function Settings(): ReactElement {
  const { t } = useTranslation(['leaderboard', 'setup']);
  const { campaign, task } = useTask();
  const graders = useGraders();
  // Where people judge, a live board cannot do without one.
  const defaultGrader = isJudged(task) ? graders[0] : undefined;
  const atLeastOne = (value: number): string | null =>
    Number.isInteger(value) && value >= 1 ? null : t('setup:wholeNumber', { min: '1' });
  const { form, ...saving } = useEdit<Stored, Schemas['SavedSettings'], Values, Schemas['TaskEdit']>({
    stored: { rules: { leaderboard: task.rules.leaderboard ?? null } },
    formOf: ({ rules: { leaderboard } }) => ({
      ...(leaderboard ?? { ...DEFAULT_LEADERBOARD, opens: 'none' }),
      grader: leaderboard?.grader ?? '',
    }),
    fieldsOf({ opens, grader: chosen, ...others }) {
      const grader = (opens === 'with_task' && (chosen || defaultGrader)) || null;
      return { rules: { leaderboard: opens === 'none' ? null : { ...others, opens, grader } } };
    },
    wholes: ['rules.leaderboard'],
    validate: { perDay: atLeastOne, total: atLeastOne },
    ...useTaskSaving(),
  });
  const { opens } = form.values;
  const isBarred = (choice: Values['opens']): boolean => choice === 'with_task' && isJudged(task) && !defaultGrader;
  function helpOf(choice: Values['opens']): string {
    if (choice !== 'with_task' || !isJudged(task)) return t(`settings.${choice}Help`);
    return t(defaultGrader ? 'settings.needsGrader' : 'settings.needsKey');
  }
  // After the results there is no official run to choose.
  const rows = BOARD_ROWS.filter((one) => one !== 'chosen' || opens === 'with_task' || form.values.show === one);

  return (
    <Form noValidate action={saving} label={t('setup:save')} onSubmit={saving.submit}>
      <Text maw="75ch">{t('settings.intro')}</Text>
      <Radio.Group aria-label={t('settings.opens')} {...form.getInputProps('opens')}>
        <Stack gap="sm">
          {CHOICES.map((one) => (
            <Radio
              key={one}
              value={one}
              disabled={isBarred(one)}
              label={t(`settings.${one}`)}
              description={helpOf(one)}
            />
          ))}
        </Stack>
      </Radio.Group>
      {opens !== 'none' && (
        <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'end' }}>
          <NativeSelect
            label={t('settings.audience')}
            data={BOARD_AUDIENCES.map((value) => ({ value, label: t(`settings.${value}`) }))}
            {...form.getInputProps('audience')}
          />
          <NativeSelect
            label={t('settings.show')}
            data={rows.map((value) => ({ value, label: t(`settings.${value}`) }))}
            {...form.getInputProps('show')}
          />
          <NumberInput
            label={t('settings.perDay')}
            description={t('settings.perDayHelp', { zone: campaign.timezone })}
            {...form.getInputProps('perDay')}
          />
          <NumberInput
            label={t('settings.total')}
            description={t('settings.totalHelp')}
            {...form.getInputProps('total')}
          />
          {opens === 'with_task' && graders.length > 0 && (
            <NativeSelect
              label={t('settings.grader')}
              description={t('settings.graderHelp')}
              data={[
                ...(defaultGrader ? [] : [{ value: '', label: t('settings.byKey') }]),
                ...graders.map((model) => ({ value: model, label: t('settings.byModel', { model }) })),
              ]}
              {...form.getInputProps('grader')}
              value={form.values.grader || (defaultGrader ?? '')}
            />
          )}
        </SimpleGrid>
      )}
      <ConflictAlert saving={saving} nameField={() => ({ label: t('settings.opens') })} />
    </Form>
  );
}
