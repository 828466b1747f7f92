import type { ComponentType } from 'react';

export interface EditorProps<Entry> {
  label: string;
  description?: string;
  value: Entry[];
  onChange: (value: Entry[]) => void;
  /** Set once saving was refused. */
  error?: string;
}

/** What a kind supplies for a setting that is a list of records. */
export interface SettingEditor<Entry> {
  Editor: ComponentType<EditorProps<Entry>>;
  /** What stops the form from being saved. */
  faultOf(entries: Entry[]): string | null;
  /** One record, in words. */
  textOf(entry: Entry): string;
}
