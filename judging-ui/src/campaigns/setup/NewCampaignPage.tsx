import { Card, Checkbox, NativeSelect, Radio, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { LockIcon } from 'lucide-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useUser } from '../../base/api/session';
import { type Campaign, organizes, useCampaigns } from '../scope';
import { NewFromFolder } from '../folders/NewFromFolder';
import { currentLanguage } from '../../base/i18n/language';
import { EmptyState, Form, PageHeader, QueryBoundary, required, useUnsaved } from '../../base/ui';
import { type Choice, KindChoice } from '../../kinds/KindChoice';
import { IdField, LanguageField, useIdFromTitle, validId, ZoneField } from './fields';
import { stepPath, summaryPath } from './paths';

const STARTS = ['equer', 'phases', 'blank', 'copy', 'folder'] as const;
type Start = (typeof STARTS)[number];

export function NewCampaignPage(): ReactElement {
  const { t } = useTranslation('setup');
  const user = useUser();
  return (
    <>
      <PageHeader title={t('create.title')} breadcrumbs={[]} description={t('create.intro')} />
      <QueryBoundary query={useCampaigns()}>
        {(campaigns) =>
          user?.isAdmin || campaigns.some(organizes) ? (
            <Choices mine={campaigns.filter(organizes)} />
          ) : (
            <EmptyState icon={LockIcon} title={t('create.notAllowed')} />
          )
        }
      </QueryBoundary>
    </>
  );
}

function Choices({ mine }: { mine: Campaign[] }): ReactElement {
  const { t } = useTranslation('setup');
  const [start, setStart] = useState<Start>('equer');
  return (
    <Card maw={760}>
      <Stack gap="lg">
        <Radio.Group label={t('create.start')} value={start} onChange={(value) => setStart(value as Start)}>
          <Stack gap="sm" mt="xs">
            {STARTS.filter((one) => one !== 'copy' || mine.length > 0).map((one) => (
              <Radio key={one} value={one} label={t(`create.${one}`)} description={t(`create.${one}Help`)} />
            ))}
          </Stack>
        </Radio.Group>
        {start === 'folder' ? <NewFromFolder /> : <Details from={start} mine={mine} />}
      </Stack>
    </Card>
  );
}

function Details({ from, mine }: { from: Exclude<Start, 'folder'>; mine: Campaign[] }): ReactElement {
  const { t } = useTranslation('setup');
  const navigate = useNavigate();
  const [choice, setChoice] = useState<Choice>({});
  const form = useForm({
    initialValues: {
      title: '',
      id: '',
      language: currentLanguage(),
      timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      copy: { campaign: mine[0]?.id ?? '', corpora: false, questions: false },
    },
    validate: { title: required, id: validId },
  });
  useIdFromTitle(form);
  // A copy starts in its source's language and time zone, and any other campaign in the browser's.
  const source = from === 'copy' ? mine.find(({ id }) => id === form.values.copy.campaign) : undefined;
  const language = source?.language ?? form.getInitialValues().language;
  const timezone = source?.timezone ?? form.getInitialValues().timezone;
  const { setValues } = form;
  useEffect(() => setValues({ language, timezone }), [setValues, language, timezone]);
  const create = useMutation({
    mutationFn: (body: Schemas['NewCampaign']) => unwrap(api.POST('/api/campaigns', { body })),
    onSuccess: ({ id, tasks: [first] }) => navigate(first ? stepPath(id, first.id, 'rules') : summaryPath(id)),
  });
  useUnsaved(form.values.title !== '' && (create.isIdle || create.isError));
  const submit = form.onSubmit(({ copy, ...values }) =>
    create.mutate({
      ...values,
      start: from === 'copy' ? { from, ...copy } : from === 'equer' ? { from } : { from, ...choice },
    }),
  );
  return (
    <Form noValidate action={create} label={t('create.submit')} onSubmit={submit}>
      {(from === 'blank' || from === 'phases') && <KindChoice value={choice} onChange={setChoice} />}
      {from === 'copy' && (
        <>
          <NativeSelect
            label={t('create.source')}
            data={mine.map(({ id, title }) => ({ value: id, label: `${title} (${id})` }))}
            {...form.getInputProps('copy.campaign')}
          />
          <Checkbox label={t('create.corpora')} {...form.getInputProps('copy.corpora', { type: 'checkbox' })} />
          <Checkbox label={t('create.questions')} {...form.getInputProps('copy.questions', { type: 'checkbox' })} />
        </>
      )}
      <TextInput label={t('fields.name')} maxLength={200} {...form.getInputProps('title')} />
      <IdField {...form.getInputProps('id')} />
      <LanguageField {...form.getInputProps('language')} />
      <ZoneField {...form.getInputProps('timezone')} />
    </Form>
  );
}
