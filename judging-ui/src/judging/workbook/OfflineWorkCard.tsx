import { Alert, Button, Group, NativeSelect, NumberInput, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DownloadIcon } from 'lucide-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../../base/api/client';
import { taskPath } from '../../campaigns/paths';
import { useTask } from '../../campaigns/scope';
import { currentLanguage } from '../../base/i18n/language';
import {
  ChooseFile,
  ErrorAlert,
  Hint,
  PageLink,
  QueryBoundary,
  refreshPage,
  Section,
  useArchived,
  useGet,
} from '../../base/ui';
import { ImportReport } from './ImportReport';
import { exportWorkbook, importWorkbook } from './requests';

const LANGUAGE_NAMES = [
  { value: 'en', label: 'English' },
  { value: 'fr', label: 'Français' },
];
const DEFAULT_DAYS = 14;

/** Without `user`, the workbook is the viewer's own. */
function WorkbookForm({ user }: { user?: string }): ReactElement {
  const { t } = useTranslation('workbook');
  const { path } = useTask();
  const form = useForm({ initialValues: { questions: '', days: DEFAULT_DAYS, language: currentLanguage() } });
  const { questions, days, language } = form.values;
  const onSuccess = (): void => void refreshPage();
  const download = useMutation({
    mutationFn: (days: number) => exportWorkbook(path, user, { questions: Number(questions) || null, days, language }),
    onSuccess,
  });
  const upload = useMutation({
    mutationFn: (file: File) => importWorkbook(path, user, file),
    onMutate: () => download.reset(),
    onSuccess,
  });
  const mustPractise = !user && download.error instanceof ApiError && download.error.code === 'practice-due';
  const numberField = (name: 'questions' | 'days', max: number, placeholder: string): ReactElement => (
    <NumberInput w={150} min={1} max={max} label={t(name)} placeholder={placeholder} {...form.getInputProps(name)} />
  );

  return (
    <>
      <Group gap="xs" align="flex-end">
        {numberField('questions', 100_000, t('all'))}
        {numberField('days', 90, String(DEFAULT_DAYS))}
        <NativeSelect label={t('language')} data={LANGUAGE_NAMES} {...form.getInputProps('language')} />
      </Group>
      <Group gap="xs">
        <Button
          variant="default"
          leftSection={<DownloadIcon size={16} aria-hidden />}
          loading={download.isPending}
          onClick={() => download.mutate(Number(days) || DEFAULT_DAYS)}
        >
          {t('export')}
        </Button>
        <ChooseFile accept=".xlsx" loading={upload.isPending} onChoose={upload.mutate}>
          {t('import')}
        </ChooseFile>
      </Group>
      {mustPractise ? (
        <Alert color="yellow">
          <PageLink to={`${taskPath(path.campaign, path.task)}/practice`} inherit>
            {t('practiseFirst')}
          </PageLink>
        </Alert>
      ) : (
        <ErrorAlert error={download.error} />
      )}
      {download.isSuccess && (
        <Alert role="status" color="green">
          {t('exported', { count: download.variables })}
        </Alert>
      )}
      <ImportReport receipt={upload.data} error={upload.error} />
    </>
  );
}

export function OfflineWorkCard(): ReactElement | null {
  const { t } = useTranslation('workbook');
  if (useArchived()) return null;
  return (
    <Section title={t('title')}>
      <Text size="sm">{t('mine')}</Text>
      <WorkbookForm />
    </Section>
  );
}

/** The organizer's side: the same, for a judge of their choice. */
export function OfflineWorkCardOfJudges(): ReactElement | null {
  const { t } = useTranslation('workbook');
  const { path } = useTask();
  const [user, setUser] = useState('');
  const query = useGet('/api/campaigns/{campaign}/tasks/{task}/judging/offline/judges', { path });
  const choices = (query.data ?? []).map(({ user: value, name, login }) => ({
    value,
    label: name === login ? name : `${name} (${login})`,
  }));
  if (useArchived()) return null;
  return (
    <Section title={t('title')}>
      <Hint>{t('theirs')}</Hint>
      <QueryBoundary query={query}>
        {(judges) =>
          judges.length === 0 ? (
            <Hint>{t('noJudge')}</Hint>
          ) : (
            <NativeSelect
              label={t('judge')}
              maw={420}
              data={[{ value: '', label: t('choose') }, ...choices]}
              value={user}
              onChange={({ target }) => setUser(target.value)}
            />
          )
        }
      </QueryBoundary>
      {user && <WorkbookForm key={user} user={user} />}
    </Section>
  );
}
