import { NativeSelect } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useGet } from '../../base/ui';
import { organizes, useTask } from '../scope';

export interface OfferedModel {
  endpoint: string;
  host: string;
  model: string;
}

export interface Choice {
  offered: OfferedModel[];
  /** Undefined if the operator has named no endpoint, and for those who do not organize. */
  chosen: OfferedModel | undefined;
  choose: (place: number) => void;
}

/** The models that the server may call. Until the user chooses, it is the `last` one used, or else the first. */
export function useModelChoice(last?: Pick<OfferedModel, 'endpoint' | 'model'> | null): Choice {
  const { path, task } = useTask();
  const { data } = useGet('/api/campaigns/{campaign}/tasks/{task}/endpoints', { path }, { enabled: organizes(task) });
  const [place, choose] = useState<number>();
  const offered = (data?.endpoints ?? []).flatMap(({ name, host, models }) =>
    models.map((model) => ({ endpoint: name, host, model })),
  );
  const placeOfLast = offered.findIndex(({ endpoint, model }) => endpoint === last?.endpoint && model === last.model);
  return { offered, chosen: offered[place ?? placeOfLast] ?? offered[0], choose };
}

export function ModelChoice({ choice: { offered, chosen, choose } }: { choice: Choice }): ReactElement {
  const { t } = useTranslation('endpoints');
  return (
    <NativeSelect
      label={t('model')}
      data={offered.map((one, place) => ({ value: String(place), label: t('offered', { ...one }) }))}
      value={String(chosen ? offered.indexOf(chosen) : 0)}
      onChange={(event) => choose(Number(event.currentTarget.value))}
    />
  );
}
