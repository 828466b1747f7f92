import { Group, Radio, Textarea } from '@mantine/core';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { CATEGORY_SEPARATOR, type Scale } from '../../../../src/evaluation/judging';
import { FormDialog, useAction } from '../../base/ui';
import { useTitles } from '../../kinds/scales';

export const EXAMPLES = '/api/campaigns/{campaign}/tasks/{task}/judging/examples';

export type SaveExample = (lesson: { label: string; explanation: string }) => Promise<unknown>;

interface Props {
  title: string;
  /** Those on which the example is judged. */
  scales: readonly Scale[];
  /** The label that the item already has, if any. */
  verdict?: string | null;
  save: SaveExample;
  onClose: () => void;
  children: ReactNode;
}

export function ExampleDialog({ title, scales, verdict, save, onClose, children }: Props): ReactElement {
  const { t } = useTranslation('practice');
  const { ofScale, ofLabel } = useTitles();
  const [chosen, setChosen] = useState<Record<number, string>>({});
  const [explanation, setExplanation] = useState('');
  const given =
    verdict?.split(CATEGORY_SEPARATOR) ??
    scales.map(({ categories }, at) => categories.find(({ value }) => value === chosen[at])?.value);
  const add = useAction(save, onClose);

  function submit(): void {
    if (scales.length > 0 && given.every(Boolean)) add.mutate({ label: given.join(CATEGORY_SEPARATOR), explanation });
  }

  return (
    <FormDialog size="lg" title={title} action={add} label={t('form.add')} onSubmit={submit} onClose={onClose}>
      {children}
      {scales.map(({ id, categories }, at) => (
        <Radio.Group
          key={id}
          required
          label={scales.length > 1 ? ofScale(id) : t('form.label')}
          description={verdict && t('form.settled')}
          value={given[at] ?? ''}
          onChange={(value) => setChosen({ ...chosen, [at]: value })}
        >
          <Group mt={4}>
            {categories.map(({ value }) => (
              <Radio required key={value} value={value} disabled={!!verdict} label={ofLabel(value, id)} />
            ))}
          </Group>
        </Radio.Group>
      ))}
      <Textarea
        required
        maxLength={2000}
        label={t('form.explanation')}
        description={t('form.explanationHelp')}
        value={explanation}
        onChange={(event) => setExplanation(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
