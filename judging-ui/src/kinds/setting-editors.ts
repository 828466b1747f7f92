import type { Schemas } from '../base/api/client';
import { criteriaEditor } from './rating/editor';
import type { SettingEditor } from './setting-editor';

/** By the name that a field's `editor` gives. */
const EDITORS: Record<string, object> = { criteria: criteriaEditor };

/** Only a field of `records` has one. */
export function editorOf({ editor = '' }: Schemas['RuleField']): SettingEditor<unknown> | undefined {
  return EDITORS[editor] as SettingEditor<unknown> | undefined;
}
