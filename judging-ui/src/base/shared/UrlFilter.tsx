import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { useUrlFilters } from './useUrlFilters';

interface Props {
  /** The parameter of the address that holds the choice. */
  name: string;
  label: string;
  /** The words for no filter at all. */
  any: string;
  options: { value: string; label: string }[];
}

/** A menu that filters a list, and goes back to its first page. */
export function UrlFilter({ name, label, any, options }: Props): ReactElement {
  const url = useUrlFilters();
  return (
    <NativeSelect
      aria-label={label}
      maw={240}
      data={[{ value: '', label: any }, ...options]}
      value={url.get(name)}
      onChange={(event) => url.set({ [name]: event.currentTarget.value, page: '' })}
    />
  );
}
