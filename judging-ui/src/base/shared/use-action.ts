import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { refreshPage } from '../api/query-client';

/** What a form or a dialog needs to know of its request. `useAction`, `useEdit` and `useMutation` all give one. */
export interface Action {
  isPending: boolean;
  error: unknown;
  reset: () => void;
  /** Sends the last request again, once the user has agreed to what the server warned of. */
  confirm?: () => void;
}

/** A request that changes something. When it succeeds, the page's data is loaded again, and then `onDone` runs. */
export function useAction<Result, Input = void>(
  send: (input: Input, confirm: boolean) => Promise<Result>,
  onDone?: (result: Result, input: Input) => unknown,
): UseMutationResult<Result, Error, Input> & Action {
  const confirmed = useRef(false);
  const mutation = useMutation({
    mutationFn(input: Input) {
      const confirm = confirmed.current;
      confirmed.current = false;
      return send(input, confirm);
    },
    async onSuccess(result, input) {
      await refreshPage();
      await onDone?.(result, input);
    },
  });

  function confirm(): void {
    confirmed.current = true;
    mutation.mutate(mutation.variables as Input);
  }

  return { ...mutation, confirm };
}
