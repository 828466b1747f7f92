import { NumberInput, SimpleGrid } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { Details, Form, useAction } from '../base/ui';
import { type Choice, ModelChoice } from '../campaigns/endpoints/ModelChoice';
import { useTask } from '../campaigns/scope';
import { GRADING, type Grading, type Purpose } from './queries';

/** An empty field gives a text. */
type Values = Record<'maxCalls' | 'maxTokens' | 'replyTokens', number | string>;

interface Props {
  purpose: Purpose;
  choice: Choice;
  /** The last one, whose limits are offered again. */
  last: Grading | null;
}

const WHOLE = { min: 1, allowDecimal: false, allowNegative: false, hideControls: true };

const given = (value: number | string): number | undefined => (value === '' ? undefined : Number(value));

/** The server answers first with the estimate and what would be sent, for the organizer to confirm. */
export function StartForm({ purpose, choice, last }: Props): ReactElement {
  const { t } = useTranslation('grading');
  const { path } = useTask();
  const form = useForm<Values>({
    initialValues: {
      maxCalls: last?.maxCalls ?? '',
      maxTokens: last?.maxTokens ?? '',
      replyTokens: last?.replyTokens ?? '',
    },
  });
  const start = useAction(({ maxCalls, maxTokens, replyTokens }: Values, confirm) => {
    const { endpoint = '', model = '' } = choice.chosen ?? {};
    const limits = { maxCalls: given(maxCalls), maxTokens: given(maxTokens), replyTokens: given(replyTokens) };
    return unwrap(api.POST(GRADING, { params: { path }, body: { purpose, endpoint, model, ...limits, confirm } }));
  });
  const placeholder = t('noCap');
  return (
    <Form action={start} label={t('start')} onSubmit={form.onSubmit((values) => start.mutate(values))}>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <ModelChoice choice={choice} />
        <NumberInput {...WHOLE} label={t('maxCalls')} placeholder={placeholder} {...form.getInputProps('maxCalls')} />
        <NumberInput {...WHOLE} label={t('maxTokens')} placeholder={placeholder} {...form.getInputProps('maxTokens')} />
      </SimpleGrid>
      <Details summary={t('thinks')}>
        <NumberInput
          {...WHOLE}
          maw="45ch"
          label={t('replyTokens')}
          description={t('replyTokensHelp')}
          {...form.getInputProps('replyTokens')}
        />
      </Details>
    </Form>
  );
}
