import { Button, Group, Radio, Stack, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { CATEGORY_SEPARATOR, type Scale } from '../../../../src/evaluation/judging';
import { useTitles } from '../../kinds/scales';
import { Dialog } from '../../base/shared/Dialog';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { useRefresh } from './queries';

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
  const refresh = useRefresh();
  const [chosen, setChosen] = useState<Record<number, string>>({});
  const [explanation, setExplanation] = useState('');
  const given =
    verdict?.split(CATEGORY_SEPARATOR) ??
    scales.map(({ categories }, at) => categories.find(({ value }) => value === chosen[at])?.value);
  const add = useMutation({ mutationFn: save, onSuccess: () => refresh().then(onClose) });
  return (
    <Dialog opened size="lg" title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (scales.length > 0 && given.every(Boolean))
            add.mutate({ label: given.join(CATEGORY_SEPARATOR), explanation });
        }}
      >
        <Stack gap="sm">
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
          <ErrorAlert error={add.error} />
          <Group justify="end">
            <Button type="submit" loading={add.isPending}>
              {t('form.add')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
