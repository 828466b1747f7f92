import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, type TableColumn } from '../../base/ui';
import { useFigures } from '../../judging/supervision/wording';
import { useTitles } from '../../kinds/scales';
import type { Report } from '../queries';

interface Row {
  who: string;
  unit: string;
  items: number;
  agreement: number | null;
  kappa: number | null;
  /** The same share for the judges' own labels on these items. */
  ofJudges: number | null;
}

export function AgreementTable({ report: { models, judges } }: { report: Report }): ReactElement {
  const { t } = useTranslation('models');
  const { ofScale } = useTitles();
  const { count, share, coefficient } = useFigures();
  const ofModels = models.flatMap(({ model, agreement }) =>
    agreement.map((one): Row => ({
      ...one,
      who: model,
      agreement: one.accuracy,
      kappa: one.cohenKappa,
      ofJudges: one.judgesAccuracy,
    })),
  );
  const units = [...new Set(ofModels.map(({ unit }) => unit))];
  const all = [...ofModels, ...judges.map((one): Row => ({ ...one, who: t('agreement.judges'), ofJudges: null }))];
  const scale: TableColumn<Row>[] = [{ header: t('agreement.scale'), cell: ({ unit }) => ofScale(unit) }];
  return (
    <DataTable
      label={t('agreement.title')}
      maw={900}
      rows={units.flatMap((unit) => all.filter((row) => row.unit === unit))}
      columns={[
        { header: t('agreement.who'), isRowHeader: true, cell: ({ who }) => who },
        ...(units.length > 1 ? scale : []),
        { header: t('agreement.items'), ta: 'right', cell: ({ items }) => count(items) },
        { header: t('agreement.same'), ta: 'right', cell: ({ agreement }) => share(agreement) },
        { header: t('agreement.kappa'), ta: 'right', cell: ({ kappa }) => coefficient(kappa) },
        { header: t('agreement.ofJudges'), ta: 'right', cell: ({ ofJudges }) => share(ofJudges) },
      ]}
    />
  );
}
