import { Button, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { type Encoding, ENCODING_NAMES, ENCODINGS_TO_TRY } from '../../../../src/evaluation/encodings';

/** `files` are those that were refused for their encoding. */
export type ChooseEncoding = (encoding: Encoding, files: string[]) => void;

interface Props {
  problems: readonly { code: string; file: string }[];
  onChoose: ChooseEncoding;
}

/** When a file was refused for its encoding, one button for each encoding that could fit. */
export function EncodingChoice({ problems, onChoose }: Props): ReactElement | null {
  const { t } = useTranslation('shared');
  const code = problems.find((problem) => problem.code in ENCODINGS_TO_TRY)?.code;
  if (code === undefined) return null;
  const files = problems.filter((problem) => problem.code === code).map(({ file }) => file);
  return (
    <Group gap="xs">
      {ENCODINGS_TO_TRY[code]?.map((encoding, index) => (
        <Button key={encoding} variant={index === 0 ? 'filled' : 'default'} onClick={() => onChoose(encoding, files)}>
          {t('reading.readAs', { encoding: ENCODING_NAMES[encoding] })}
        </Button>
      ))}
    </Group>
  );
}
