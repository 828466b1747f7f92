import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ButtonLink, ConfirmButton, FormDialog, UnlessArchived, useAction } from '../../base/ui';
import { CorpusName } from '../../corpus/external/WhereToGet';
import { taskPath } from '../paths';
import { useTask } from '../scope';
import type { StepProps } from './fields';
import { useRefreshIfReplaced } from './replaced-corpus';

const CORPUS = '/api/campaigns/{campaign}/tasks/{task}/corpus';

export function ExternalCorpusForm({ name, onSaved }: StepProps & { name: string }): ReactElement {
  const { t } = useTranslation(['corpus', 'setup']);
  const { path } = useTask();
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE(CORPUS, { params: { path, query: { base: name } } })),
  });
  useRefreshIfReplaced(remove.error);
  return (
    <Stack>
      <div>
        <Text fw={600}>{t('external.title')}</Text>
        <CorpusName name={name} />
      </div>
      <Text size="sm" maw="75ch">
        {t('external.how')}
      </Text>
      <Group gap="xs">
        {onSaved ? (
          <Button onClick={() => onSaved()}>{t('setup:saveAndGo')}</Button>
        ) : (
          <ButtonLink to={`${taskPath(path.campaign, path.task)}/corpus`}>{t('cited.title')}</ButtonLink>
        )}
        <UnlessArchived>
          <NameCorpusButton base={name} />
        </UnlessArchived>
        <ConfirmButton
          danger
          label={t('setup:corpus.remove')}
          title={t('setup:corpus.remove')}
          button={{ variant: 'default' }}
          act={() => remove.mutateAsync()}
        >
          {t('external.removeWarning')}
        </ConfirmButton>
      </Group>
    </Stack>
  );
}

/** Declares an external corpus or, with the name that it has, changes that name. */
export function NameCorpusButton({ base }: { base: string | null }): ReactElement {
  const { t } = useTranslation('corpus');
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button variant="default" onClick={() => setOpened(true)}>
        {t(base === null ? 'external.declare' : 'external.rename')}
      </Button>
      {opened && <NameDialog base={base} onClose={() => setOpened(false)} />}
    </>
  );
}

function NameDialog({ base, onClose }: { base: string | null; onClose: () => void }): ReactElement {
  const { t } = useTranslation('corpus');
  const { path } = useTask();
  // A reload of the page's data must not pass a colleague's name off as the one that was read.
  const [read, setRead] = useState(base);
  const [name, setName] = useState(base ?? '');
  const save = useAction(
    () => unwrap(api.PUT(`${CORPUS}/external`, { params: { path }, body: { name, base: read } })),
    onClose,
  );
  useRefreshIfReplaced(save.error);
  if (save.error && read !== base) setRead(base);
  return (
    <FormDialog
      title={t('external.title')}
      label={t('external.save')}
      action={save}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      {base === null && <Text size="sm">{t('external.how')}</Text>}
      <TextInput
        required
        data-autofocus
        maxLength={500}
        label={t('external.name')}
        description={t('external.nameHelp')}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
