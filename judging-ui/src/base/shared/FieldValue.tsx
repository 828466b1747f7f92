import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

/** How a form calls one of its fields. */
export interface FieldName {
  label: string;
  /** The words for a value, or for each value of a list, where it is not plain text. */
  show?: (value: unknown) => string;
}

/** Gives the name of the field at a path, such as `['rules', 'runsPerTeam']`. */
export type NameField = (path: string[]) => FieldName;

/** A stored value, for comparison with another. A list has one entry a line. */
export function FieldValue({ value, show = String }: { value: unknown } & Pick<FieldName, 'show'>): ReactElement {
  const { t } = useTranslation();
  const entries = [value].flat().filter((entry) => entry !== null && entry !== undefined && entry !== '');
  const lines = entries.map((entry) =>
    typeof entry === 'boolean' ? t(entry ? 'value.yes' : 'value.no') : show(entry),
  );
  return (
    <Text
      size="sm"
      fs={lines.length === 0 ? 'italic' : undefined}
      style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
    >
      {lines.length === 0 ? t('value.none') : lines.join('\n')}
    </Text>
  );
}
