import { type FormErrors, useForm, type UseFormInput, type UseFormReturnType } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { type SyntheticEvent, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { changedFields, type Fields, isSameValue, valueAt, withFields } from '../../../../src/evaluation/field-changes';
import { ApiError, type Schemas } from '../api/client';
import { refreshPage } from '../api/query-client';
import { useUnsaved } from './unsaved';

type Conflict = Schemas['EditConflict'];

interface Options<Stored, Values extends object, Body, Result> {
  /** What the server holds, as last loaded, under the names that the request uses. */
  stored: Stored;
  /** By default, the form holds the stored values as they are, and sends them so. */
  formOf?: (stored: Stored) => Values;
  /** The request that would set every field of the form. */
  fieldsOf?: (values: Values) => Body;
  /** The groups of fields that count as one value. */
  wholes?: string[];
  /** Changes with which the form opens. */
  prefill?: (values: Values) => Values;
  validate?: UseFormInput<NoInfer<Values>>['validate'];
  send: (changes: NoInfer<Body> & { base: Fields; confirm?: true }, values: NoInfer<Values>) => Promise<Result>;
  onSaved?: (result: Result) => void;
}

/** One try at saving, with the answers given to the server's earlier refusals. */
interface Attempt {
  confirm?: true;
  keepMine?: Conflict[];
  keepTheirs?: Conflict[];
}

const unchanged = <Same>(values: object): Same => values as Same;

/** What `Form` and `ConflictAlert` need. */
export interface Saving {
  unsaved: boolean;
  isPending: boolean;
  /** Any failure but a conflict. */
  error: Error | null;
  conflicts: Conflict[];
  submit: (event?: SyntheticEvent) => void;
  /** Sends the last request again, with `confirm`. */
  confirm: () => void;
  keep: (side: 'mine' | 'theirs') => void;
  reset: () => void;
}

/**
 * A form that edits something which other people may edit too. It sends only the fields that were changed, each with
 * the value that was read, so the server can refuse to undo a colleague's work. Until it is touched, it follows the server.
 */
export function useEdit<Stored extends object, Result, Values extends object = Stored, Body extends object = Values>(
  options: Options<Stored, Values, Body, Result>,
): Saving & { form: UseFormReturnType<Values> } {
  const { stored, formOf = unchanged<Values>, fieldsOf = unchanged<Body>, wholes, prefill, validate } = options;
  const [start, setStart] = useState(() => ({ read: stored, values: formOf(stored) }));
  const [conflicts, setConflicts] = useState<Conflict[]>([]);
  const form = useForm<Values>({ initialValues: prefill?.(start.values) ?? start.values, validate });
  const unsaved = !isSameValue(form.values, start.values);
  useUnsaved(unsaved);

  useEffect(() => {
    if (unsaved) return;
    const latest = { read: stored, values: formOf(stored) };
    if (isSameValue(latest, start)) return;
    setStart(latest);
    form.setValues(latest.values);
    setConflicts([]);
  }, [unsaved, stored, start, formOf, form]);

  const save = useMutation({
    async mutationFn({ confirm, keepMine = [], keepTheirs = [] }: Attempt) {
      const values = form.getValues();
      const changes = changedFields(fieldsOf(start.values), fieldsOf(values), wholes);
      const sent = changes.filter(({ path }) => !keepTheirs.some((theirs) => isSameValue(theirs.path, path)));
      const seen = withFields(
        start.read,
        keepMine.map(({ path, current }) => ({ path, value: current })),
      );
      const base = withFields(
        {},
        sent.map(({ path }) => ({ path, value: valueAt(seen, path) })),
      );
      const result = await options.send({ ...withFields({} as Body, sent), base, confirm }, values);
      await refreshPage();
      // At once, since `onSaved` may leave the page.
      flushSync(() => {
        setStart({ read: withFields(start.read, changes), values });
        setConflicts([]);
      });
      options.onSaved?.(result);
    },
    onError(error, { keepMine = [], keepTheirs = [] }) {
      if (!(error instanceof ApiError) || !error.conflicts) return;
      // Those that were settled are asked again with the new ones, so that one answer covers them all.
      const all = [...keepMine, ...keepTheirs, ...error.conflicts];
      setConflicts([...new Map(all.map((conflict) => [JSON.stringify(conflict.path), conflict])).values()]);
    },
  });

  function focusFirst(errors: FormErrors): void {
    form.getInputNode(Object.keys(errors)[0] ?? '')?.focus();
  }

  function attempt(answers: Attempt): void {
    const { hasErrors, errors } = form.validate();
    if (hasErrors) focusFirst(errors);
    else save.mutate(answers);
  }

  return {
    form,
    unsaved,
    isPending: save.isPending,
    error: save.error instanceof ApiError && save.error.conflicts ? null : save.error,
    // The form can still be edited, to merge the two texts by hand.
    conflicts: conflicts.map((conflict) => ({ ...conflict, yours: valueAt(fieldsOf(form.values), conflict.path) })),
    submit(event): void {
      event?.preventDefault();
      attempt({});
    },
    confirm: () => save.mutate({ ...save.variables, confirm: true }),
    keep: (side) => attempt(side === 'mine' ? { keepMine: conflicts } : { keepTheirs: conflicts }),
    reset: save.reset,
  };
}
