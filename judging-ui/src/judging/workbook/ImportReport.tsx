import { Alert, Box, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError, type Schemas } from '../../base/api/client';
import { ErrorAlert } from '../../base/shared/ErrorAlert';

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
      {problems.length > 0 && (
        <Box mah={360} style={{ overflow: 'auto' }} tabIndex={0} role="group" aria-label={t('problems')}>
          <Table aria-label={t('problems')}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t('place')}</Table.Th>
                <Table.Th>{t('problem')}</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {problems.map(({ file, line, column, severity, message }, index) => (
                <Table.Tr key={index}>
                  <Table.Td>{line === null ? file : t('row', { sheet: file, row: String(line), column })}</Table.Td>
                  <Table.Td>
                    <Text span inherit fw={700}>
                      {t(severity)}
                    </Text>{' '}
                    {message}
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Box>
      )}
    </>
  );
}
