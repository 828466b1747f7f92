import { Stack, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Bullets, DateTime } from '../../base/ui';

type Waiting = Schemas['SampleWaiting'];

/** The first questions of the order that are not settled, each with what it waits for. */
export function WaitingQuestions({ waiting }: { waiting: Waiting[] }): ReactElement {
  const { t } = useTranslation('sampling');
  const lineOf = ({ id, awaiting, disputed, lackingDocuments, needsRuling, heldBy }: Waiting): ReactElement => {
    const causes = [
      awaiting > lackingDocuments && t('waiting.labels', { count: awaiting - lackingDocuments }),
      lackingDocuments > 0 && t('waiting.documents', { count: lackingDocuments }),
      disputed > 0 && t('waiting.disputes', { count: disputed }),
      needsRuling && t('waiting.ruling'),
    ];
    return (
      <>
        <b>{t('waiting.question', { id })}</b> · {causes.filter(Boolean).join(' · ')}
        {heldBy.map(({ name, until }, at) => (
          <span key={at}>
            {' · '}
            {t('waiting.held', { name })} <DateTime value={until} />
          </span>
        ))}
      </>
    );
  };
  return (
    <Stack gap={4}>
      <Title order={3} fz="sm" ff="text">
        {t('waiting.title')}
      </Title>
      <Bullets items={waiting.map(lineOf)} />
    </Stack>
  );
}
