import { Text, Textarea } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { FormDialog, notifySuccess, PageLink, RowButton, useAction } from '../../base/ui';
import { taskPath } from '../../campaigns/paths';
import { useCampaign } from '../../campaigns/scope';
import { Contested } from './parts';
import { APPEALS } from './queries';

interface Props {
  task: string;
  run: string;
  question: { id: string; text: string };
  response: Schemas['JudgedResponse'];
  unit: Schemas['Unit'];
  /** Where the response is graded part by part. */
  part?: Schemas['JudgedPart'] & { name: string };
  label: string;
  appeal: 'possible' | 'waiting' | 'decided';
}

export function ContestButton({ task, run, question, response, unit, part, label, appeal }: Props): ReactElement {
  const { t } = useTranslation(['appeals', 'results']);
  const campaign = useCampaign();
  const path = { campaign: campaign.id, task };
  const [opened, setOpened] = useState(false);
  const [reasons, setReasons] = useState('');
  const subject = { run, question: question.id, rank: response.rank, unit, part: part?.id };
  const about = part && { scale: part.scale, document: part.document, passage: part.statement };
  const name = part?.name ?? t(`results:answers.units.${unit}`);
  const file = useAction(
    () => unwrap(api.POST(APPEALS, { params: { path }, body: { ...subject, reasons } })),
    () => {
      setOpened(false);
      notifySuccess(t('contest.done'));
    },
  );

  if (appeal !== 'possible') {
    return (
      <PageLink to={`${taskPath(campaign.id, task)}/appeals`} size="xs">
        {t(appeal === 'waiting' ? 'contest.filed' : 'contest.decided')}
      </PageLink>
    );
  }
  return (
    <>
      <RowButton
        size="compact-xs"
        variant="default"
        name={t('contest.of', { id: question.id, rank: response.rank, unit: name })}
        onClick={() => setOpened(true)}
      >
        {t('contest.button')}
      </RowButton>
      <FormDialog
        opened={opened}
        size="lg"
        title={t('contest.title')}
        action={file}
        label={t('contest.send')}
        onSubmit={() => file.mutate()}
        onClose={() => setOpened(false)}
      >
        <Text lang={campaign.language}>{question.text}</Text>
        <Contested {...response} scale={null} {...about} unit={unit} contested={label} />
        <Textarea
          required
          data-autofocus
          rows={5}
          maxLength={4000}
          label={t('contest.reasons')}
          description={t('contest.help')}
          value={reasons}
          onChange={(event) => setReasons(event.currentTarget.value)}
        />
      </FormDialog>
    </>
  );
}
