import { api, asFormData, type Schemas, unwrap } from '../../base/api/client';
import { saveFile } from '../../base/ui';
import type { TaskScope } from '../../campaigns/scope';

type Path = TaskScope['path'];
const OFFLINE = '/api/campaigns/{campaign}/tasks/{task}/judging/offline';

/** Without `user`, the workbook is my own. */
export async function exportWorkbook(
  path: Path,
  user: string | undefined,
  body: Schemas['WorkbookRequest'],
): Promise<void> {
  const options = { body, parseAs: 'blob' } as const;
  const call =
    user === undefined
      ? api.POST(`${OFFLINE}/workbook`, { params: { path }, ...options })
      : api.POST(`${OFFLINE}/judges/{user}/workbook`, { params: { path: { ...path, user } }, ...options });
  const content = await unwrap(call);
  const name = /filename="([^"]+)"/.exec((await call).response.headers.get('content-disposition') ?? '')?.[1];
  saveFile(name ?? 'judging.xlsx', content);
}

export function importWorkbook(path: Path, user: string | undefined, file: File): Promise<Schemas['WorkbookReceipt']> {
  const options = { body: { file }, bodySerializer: asFormData };
  return unwrap(
    user === undefined
      ? api.POST(`${OFFLINE}/labels`, { params: { path }, ...options })
      : api.POST(`${OFFLINE}/judges/{user}/labels`, { params: { path: { ...path, user } }, ...options }),
  );
}
