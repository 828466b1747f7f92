import { useEffect } from 'react';
import { ApiError } from '../../base/api/client';
import { refreshPage } from '../../base/ui';

/** Shows the corpus that someone else has put there meanwhile. */
export function useRefreshIfReplaced(error: unknown): void {
  useEffect(() => {
    if (error instanceof ApiError && error.code === 'corpus-changed') void refreshPage();
  }, [error]);
}
