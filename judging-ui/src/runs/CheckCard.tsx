import { Alert, Button } from '@mantine/core';
import { DownloadIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { problemsAsCsv } from '../../../src/evaluation/problem-csv';
import type { Schemas } from '../base/api/client';
import { type ChooseEncoding, EncodingChoice, ReadAs, saveFile } from '../base/ui';
import { useKind } from '../kinds/queries';
import { ProblemGroups } from './ProblemGroups';
import { RevealedSection } from './RevealedSection';

export interface Checked {
  fileName: string;
  check: Schemas['RunCheck'];
  checkAgain: ChooseEncoding;
}

export function CheckCard({ fileName, check, checkAgain }: Checked): ReactElement {
  const { t } = useTranslation(['runs', 'external']);
  const passed = useKind()?.takesAnyFile ? t('external:anyFileChecked') : t('check.valid', { count: check.responses });
  // The server keeps nothing of a check, so the file is made here.
  function download(): void {
    saveFile(`${fileName}-problems.csv`, new Blob([problemsAsCsv(check.problems)], { type: 'text/csv' }));
  }
  const hasProblems = check.problems.length > 0;
  const button = (
    <Button variant="default" size="xs" leftSection={<DownloadIcon size={14} aria-hidden />} onClick={download}>
      {t('problems.download')}
    </Button>
  );
  return (
    <RevealedSection title={t('check.title', { name: fileName })} aside={hasProblems && button}>
      <Alert role="status" color={check.valid ? 'ink' : 'red'} title={t('check.notSubmitted')}>
        {check.valid ? passed : t('check.invalid')}
      </Alert>
      <ReadAs reading={check.reading} />
      {hasProblems && <ProblemGroups {...check} />}
      <EncodingChoice problems={check.problems} onChoose={checkAgain} />
    </RevealedSection>
  );
}
