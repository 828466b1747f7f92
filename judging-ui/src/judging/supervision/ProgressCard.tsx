import { Alert, Button, Group, Progress as Bar, SimpleGrid, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ConfirmButton, notifySuccess, Section, UnlessArchived } from '../../base/ui';
import { hasVerdicts, useTask } from '../../campaigns/scope';
import { useLocale } from '../../base/i18n/language';
import { WaitingForDocuments } from '../../corpus/external/WaitingForDocuments';
import { JUDGING, type Progress } from './queries';
import { ReopenDialog } from './ReopenDialog';
import { NO_FIGURE, useFigures } from './wording';
import { api, unwrap } from '../../base/api/client';

export function ProgressCard({ progress }: { progress: Progress }): ReactElement {
  const { t } = useTranslation('supervision');
  const { judgingEnded, judgingDepth } = useTask().task;
  const [reopening, setReopening] = useState(false);
  const { items, settled, disputed, lateLabels, forSpecialists, waitingForDocuments } = progress;
  const controls = (
    <Group gap="xs">
      {items > 0 && (
        <Button variant="default" onClick={() => setReopening(true)}>
          {t('reopen.any')}
        </Button>
      )}
      {(items > 0 || judgingEnded) && <EndButton key={String(judgingEnded)} awaiting={progress.awaiting} />}
    </Group>
  );
  const waits = (['toJudge', 'toAdjudicate'] as const).flatMap((kind) =>
    forSpecialists?.[kind] ? t(`progress.${kind}`, { count: forSpecialists[kind] }) : [],
  );
  return (
    <Section title={t('progress.title')} aside={<UnlessArchived>{controls}</UnlessArchived>}>
      {judgingEnded && <Alert role="status">{t('progress.ended')}</Alert>}
      {lateLabels > 0 && (
        <Alert role="status" color="yellow">
          {t('progress.late', { count: lateLabels })}{' '}
          {t(judgingEnded ? 'progress.lateResume' : 'progress.lateEndFirst')}
        </Alert>
      )}
      {items === 0 ? (
        <Text c="dimmed">{t('progress.empty')}</Text>
      ) : (
        <>
          <Bar.Root size="lg" aria-hidden>
            <Bar.Section color="teal" value={(100 * settled) / items} />
            <Bar.Section color="orange" value={(100 * disputed) / items} />
          </Bar.Root>
          <Figures progress={progress} />
          {judgingDepth !== null && <Text size="sm">{t('progress.depth', { depth: String(judgingDepth) })}</Text>}
          {waitingForDocuments > 0 && <WaitingForDocuments count={waitingForDocuments} />}
          {waits.length > 0 && (
            <Alert role="status" color="orange">
              {waits.join(' ')}
            </Alert>
          )}
        </>
      )}
      {reopening && <ReopenDialog onClose={() => setReopening(false)} />}
    </Section>
  );
}

/** Ends the judging, or resumes it if it has ended. */
function EndButton({ awaiting }: { awaiting: number }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const ended = !task.judgingEnded;
  const action = ended ? 'end' : 'resume';
  async function act(confirm: boolean): Promise<void> {
    await unwrap(api.PATCH(`${JUDGING}/controls`, { params: { path }, body: { ended, confirm } }));
    notifySuccess(t(`${action}.done`));
  }
  return (
    <ConfirmButton title={t(`${action}.title`)} label={t(`${action}.button`)} button={{ variant: 'default' }} act={act}>
      {t(`${action}.effect`)} {ended && awaiting > 0 && t('end.left', { count: awaiting })}
    </ConfirmButton>
  );
}

function Figures({ progress }: { progress: Progress }): ReactElement {
  const { t } = useTranslation('supervision');
  const locale = useLocale();
  const { count, hours, seconds, share } = useFigures();
  const canDispute = hasVerdicts(useTask().task);
  const { items, settled, awaiting, disputed, labelsNeeded } = progress;
  const { secondsPerLabel, hoursLeft, labelsPerDay, finishAt } = progress.forecast;
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }} component="dl" m={0}>
      <Figure
        name={t(canDispute ? 'progress.settled' : 'averaged.complete')}
        value={count(settled)}
        note={t('progress.settledNote', { share: share(Math.floor((1000 * settled) / items) / 1000), count: items })}
      />
      {canDispute && <Figure name={t('progress.disputed')} value={count(disputed)} note={t('progress.disputedNote')} />}
      <Figure
        name={t(canDispute ? 'progress.awaiting' : 'averaged.awaiting')}
        value={count(awaiting)}
        note={t(canDispute ? 'progress.needed' : 'averaged.needed', { count: labelsNeeded })}
      />
      {labelsNeeded > 0 && (
        <>
          <Figure
            name={t('progress.hours')}
            value={hours(hoursLeft)}
            note={hoursLeft === null ? t('progress.noPace') : t('progress.pace', { pace: seconds(secondsPerLabel) })}
          />
          <Figure
            name={t('progress.finish')}
            value={finishAt ? new Date(finishAt).toLocaleDateString(locale, { dateStyle: 'medium' }) : NO_FIGURE}
            note={labelsPerDay === null ? t('progress.noRate') : t('progress.rate', { rate: count(labelsPerDay) })}
          />
        </>
      )}
    </SimpleGrid>
  );
}

function Figure({ name, value, note }: Record<'name' | 'value' | 'note', string>): ReactElement {
  return (
    <div>
      <Text component="dt" size="sm" c="dimmed">
        {name}
      </Text>
      <Text component="dd" fz="xl" fw={700}>
        {value}
      </Text>
      <Text component="dd" size="xs" c="dimmed">
        {note}
      </Text>
    </div>
  );
}
