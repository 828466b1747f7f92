import { Alert, Button, Group, Progress as Bar, SimpleGrid, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasVerdicts, useTask } from '../../campaigns/scope';
import { useLocale } from '../../base/i18n/language';
import { Section, UnlessArchived } from '../../base/ui';
import { EndDialog } from './dialogs';
import type { Progress } from './queries';
import { ReopenDialog } from './ReopenDialog';
import { NO_FIGURE, useFigures } from './wording';

export function ProgressCard({ progress }: { progress: Progress }): ReactElement {
  const { t } = useTranslation('supervision');
  const { judgingEnded, judgingDepth } = useTask().task;
  const [dialog, setDialog] = useState<'end' | 'reopen' | null>(null);
  const close = (): void => setDialog(null);
  const { items, settled, disputed, lateLabels, forSpecialists } = progress;
  const controls = (
    <Group gap="xs">
      {items > 0 && (
        <Button variant="default" onClick={() => setDialog('reopen')}>
          {t('reopen.any')}
        </Button>
      )}
      {(items > 0 || judgingEnded) && (
        <Button variant="default" onClick={() => setDialog('end')}>
          {t(judgingEnded ? 'resume.button' : 'end.button')}
        </Button>
      )}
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
          {waits.length > 0 && (
            <Alert role="status" color="orange">
              {waits.join(' ')}
            </Alert>
          )}
        </>
      )}
      {dialog === 'end' && <EndDialog progress={progress} onClose={close} />}
      {dialog === 'reopen' && <ReopenDialog onClose={close} />}
    </Section>
  );
}

function Figures({ progress }: { progress: Progress }): ReactElement {
  const { t } = useTranslation('supervision');
  const locale = useLocale();
  const { count, hours, seconds, share } = useFigures();
  const isLabelled = hasVerdicts(useTask().task);
  const { items, settled, awaiting, disputed, labelsNeeded } = progress;
  const { secondsPerLabel, hoursLeft, labelsPerDay, finishAt } = progress.forecast;
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }} component="dl" m={0}>
      <Figure
        name={t(isLabelled ? 'progress.settled' : 'ballots.complete')}
        value={count(settled)}
        note={t('progress.settledNote', { share: share(Math.floor((1000 * settled) / items) / 1000), count: items })}
      />
      {isLabelled && <Figure name={t('progress.disputed')} value={count(disputed)} note={t('progress.disputedNote')} />}
      <Figure
        name={t(isLabelled ? 'progress.awaiting' : 'ballots.awaiting')}
        value={count(awaiting)}
        note={t(isLabelled ? 'progress.needed' : 'ballots.needed', { count: labelsNeeded })}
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
