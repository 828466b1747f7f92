import { useSearchParams } from 'react-router';

interface UrlFilters<Name extends string> {
  get: (name: Name | 'page') => string;
  /** An empty value leaves the address. */
  set: (values: Partial<Record<Name | 'page', string>>) => void;
}

/** Keeps a list's filters and page in the address, so that the view can be bookmarked. */
export function useUrlFilters<Name extends string>(): UrlFilters<Name> {
  const [search, setSearch] = useSearchParams();
  return {
    get: (name) => search.get(name) ?? '',
    set(values): void {
      // The address is ahead of `search` when two changes come before a render.
      const next = new URLSearchParams(window.location.search);
      for (const [name, value] of Object.entries<string | undefined>(values)) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setSearch(next, { replace: true, preventScrollReset: true });
    },
  };
}
