import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { ConfirmButton, DataTable, Hint, notifySuccess, Section } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { JUDGING } from './queries';
import { useFigures } from './wording';

type Option = Schemas['DepthOption'];

export function DepthCard({ depths }: { depths: Option[] }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const { count, hours, coefficient } = useFigures();
  const nameOf = ({ depth }: Option): string => (depth === null ? t('depth.all') : t('depth.ranks', { count: depth }));
  const rangeOf = ({ widestRange }: Option): string =>
    widestRange === 0 ? t('depth.exact') : t('depth.upTo', { width: coefficient(widestRange) });
  const effectOf = ({ depth, labelsNeeded, widestRange }: Option): string =>
    [
      t(depth === null ? 'depth.effectAll' : 'depth.effect'),
      t('depth.thenNeeded', { count: labelsNeeded }),
      widestRange > 0 ? t('depth.thenRange', { width: coefficient(widestRange) }) : '',
    ].join(' ');

  async function choose({ depth }: Option, confirm: boolean): Promise<void> {
    await unwrap(api.PATCH(`${JUDGING}/controls`, { params: { path }, body: { depth, confirm } }));
    notifySuccess(t('depth.done'));
  }

  const choiceOf = (option: Option): ReactElement =>
    option.depth === task.judgingDepth ? (
      <Badge>{t('depth.current')}</Badge>
    ) : (
      <ConfirmButton
        label={t('depth.choose')}
        title={t('depth.confirm', { depth: nameOf(option) })}
        confirmLabel={t('depth.button')}
        button={{ variant: 'subtle', size: 'compact-sm', 'aria-label': `${t('depth.choose')} ${nameOf(option)}` }}
        act={(confirm) => choose(option, confirm)}
      >
        {effectOf(option)}
      </ConfirmButton>
    );

  return (
    <Section title={t('depth.title')}>
      <Hint maw="95ch">{t('depth.help')}</Hint>
      <DataTable
        label={t('depth.title')}
        rows={depths}
        columns={[
          { header: t('depth.judged'), isRowHeader: true, cell: nameOf },
          { header: t('depth.needed'), ta: 'right', cell: ({ labelsNeeded }) => count(labelsNeeded) },
          { header: t('depth.itemsSaved'), ta: 'right', cell: ({ itemsSaved }) => count(itemsSaved) },
          { header: t('depth.labelsSaved'), ta: 'right', cell: ({ labelsSaved }) => count(labelsSaved) },
          { header: t('depth.hoursSaved'), ta: 'right', cell: ({ hoursSaved }) => hours(hoursSaved) },
          { header: t('depth.range'), ta: 'right', cell: rangeOf },
          { header: t('depth.choice'), ta: 'right', cell: choiceOf },
        ]}
      />
    </Section>
  );
}
