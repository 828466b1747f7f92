import { api, asFormData, unwrap } from '../../base/api/client';
import { type Hints, requireUnchanged } from '../../base/ui';

export interface Sending {
  file: File;
  confirm?: boolean;
  hints?: Hints;
  /** From a preview: the version of what the file will replace. */
  version?: string;
}

/** Sends a file that fits in one request. */
export async function sendFile<Data>(url: string, { file, confirm, hints, version }: Sending): Promise<Data> {
  const body = { ...hints, version, file: await requireUnchanged(file), confirm: confirm ? 'true' : undefined };
  // The client's types know the routes, and not the addresses that are made from them.
  return unwrap(api.POST(url as never, { body, bodySerializer: asFormData } as never)) as Promise<Data>;
}
