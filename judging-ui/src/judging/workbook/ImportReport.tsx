import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError, type Schemas } from '../../base/api/client';
import { DataTable, ErrorAlert } from '../../base/ui';

interface Props {
  receipt: Schemas['WorkbookReceipt'] | undefined;
  error: unknown;
}

export function ImportReport({ receipt, error }: Props): ReactElement {
  const { t } = useTranslation('workbook');
  const problems = receipt?.problems ?? (error instanceof ApiError ? error.problems : null) ?? [];
  const summary = receipt && [
    t('saved', { count: receipt.saved }),
    receipt.unchanged > 0 && t('unchanged', { count: receipt.unchanged }),
    receipt.uncounted > 0 && t('uncounted', { count: receipt.uncounted }),
    receipt.empty > 0 ? t('empty', { count: receipt.empty }) : t('complete'),
  ];
  return (
    <>
      <ErrorAlert error={error} />
      {summary && (
        <Alert role="status" color={problems.length > 0 ? 'yellow' : 'green'}>
          {summary.filter(Boolean).join(' ')}
        </Alert>
      )}

      <DataTable
        paged
        label={t('problems')}
        rows={problems}
        columns={[
          {
            header: t('place'),
            cell: ({ file, line, column }) =>
              line === null ? file : t('row', { sheet: file, row: String(line), column }),
          },
          {
            header: t('problem'),
            cell: ({ severity, message }) => (
              <>
                <b>{t(severity)}</b> {message}
              </>
            ),
          },
        ]}
      />
    </>
  );
}
