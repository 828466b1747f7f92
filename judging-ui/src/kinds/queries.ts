import { useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../base/api/client';
import { useTask } from '../campaigns/scope';
import { useLanguage } from '../base/i18n/language';

export type Kind = Schemas['TaskKind'];

/** Empty until they are loaded. */
export function useKinds(enabled = true): Kind[] {
  return (
    useQuery({ enabled, queryKey: ['kinds'], queryFn: () => unwrap(api.GET('/api/kinds')), staleTime: Infinity })
      .data ?? []
  );
}

/** Undefined for question answering, which has screens of its own. */
export function useOtherKind(): Kind | undefined {
  const { kind, judging } = useTask().task;
  return useKinds(judging !== 'labels').find(({ id }) => judging !== 'labels' && id === kind);
}

/** A kind brings its words in both languages. */
export function useWords(): (text: Schemas['Localized']) => string {
  const language = useLanguage();
  return (text) => text[language];
}
