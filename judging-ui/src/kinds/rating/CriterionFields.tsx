import { ActionIcon, Button, Grid, Group, NumberInput, Paper, Stack, Text, TextInput } from '@mantine/core';
import { ArrowDownIcon, ArrowUpIcon, type LucideIcon, PlusIcon, Trash2Icon, XIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { type Fault, LONGEST_NAME, LONGEST_QUESTION, MOST_OPTIONS } from '../../../../src/kinds/rating/criteria';
import { Hint } from '../../base/ui';
import { useWords } from '../queries';
import { type Draft, nextOption, type OptionDraft, PRESETS, scaleFrom } from './draft';

interface Props {
  draft: Draft;
  /** From 1. */
  place: number;
  isNew: boolean;
  faults: Fault[];
  onChange: (draft: Draft) => void;
  onUp?: () => void;
  onDown?: () => void;
  onRemove?: () => void;
}

/** Without `onClick` it is greyed, but keeps the focus. */
function IconButton(props: { icon: LucideIcon; label: string; onClick?: () => void }): ReactElement {
  const { icon: Picture, label, onClick } = props;
  const state = !onClick && { 'aria-disabled': true, 'data-disabled': true, bg: 'transparent' };
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} onClick={onClick} {...state}>
      <Picture size={16} aria-hidden />
    </ActionIcon>
  );
}

export function CriterionFields({ draft, place, isNew, faults, onChange, ...actions }: Props): ReactElement {
  const { t } = useTranslation('rating');
  const say = useWords();
  const { name, question = '', options, tolerance } = draft;
  const set = (fields: Partial<Draft>): void => onChange({ ...draft, ...fields });
  const setOption = (at: number, fields: Partial<OptionDraft>): void =>
    set({ options: options.with(at, { ...(options[at] as OptionDraft), ...fields }) });
  const errorAt = (...path: Fault['path']): string | undefined => {
    const fault = faults.find((one) => one.path.slice(1).join() === path.join());
    return fault && t('give', { what: say(fault.expected) });
  };
  const title = t('criterion', { place });

  return (
    <Paper withBorder p="sm" role="group" aria-label={title}>
      <Group justify="space-between" mb={4}>
        <Text fw={700}>{title}</Text>
        <Group gap={2}>
          <IconButton icon={ArrowUpIcon} label={t('up', { place })} onClick={actions.onUp} />
          <IconButton icon={ArrowDownIcon} label={t('down', { place })} onClick={actions.onDown} />
          <IconButton icon={Trash2Icon} label={t('remove', { place })} onClick={actions.onRemove} />
        </Group>
      </Group>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Stack gap="xs">
            <TextInput
              label={t('name')}
              description={t('nameHelp')}
              maxLength={LONGEST_NAME}
              autoFocus={isNew}
              value={name}
              error={errorAt('name')}
              onChange={({ target }) => set({ name: target.value })}
            />
            <TextInput
              label={t('question')}
              description={t('questionHelp')}
              maxLength={LONGEST_QUESTION}
              value={question}
              error={errorAt('question')}
              onChange={({ target }) => set({ question: target.value })}
            />
            <NumberInput
              label={t('tolerance')}
              description={t('toleranceHelp')}
              min={0}
              max={MOST_OPTIONS - 1}
              allowDecimal={false}
              styles={{ wrapper: { width: '6rem' } }}
              value={tolerance}
              error={errorAt('tolerance')}
              onChange={(steps) => set({ tolerance: steps })}
            />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Stack gap={6}>
            <div>
              <Text size="sm" fw={600}>
                {t('options')}
              </Text>
              <Hint size="xs">{t('optionsHelp')}</Hint>
            </div>
            <Group gap={6} role="group" aria-label={t('presets.title')}>
              {PRESETS.map((preset) => (
                <Button key={preset} variant="default" size="compact-xs" onClick={() => set(scaleFrom(preset))}>
                  {t(`presets.${preset}`)}
                </Button>
              ))}
            </Group>
            {options.map((option, at) => (
              <OptionRow
                key={at}
                option={option}
                place={at + 1}
                errors={{ number: errorAt('options', at, 'number'), name: errorAt('options', at, 'name') }}
                onChange={(fields) => setOption(at, fields)}
                onRemove={options.length > 2 ? () => set({ options: options.toSpliced(at, 1) }) : undefined}
              />
            ))}
            <Group>
              <Button
                variant="subtle"
                size="compact-sm"
                leftSection={<PlusIcon size={14} aria-hidden />}
                disabled={options.length >= MOST_OPTIONS}
                onClick={() => set({ options: [...options, nextOption(options)] })}
              >
                {t('addOption')}
              </Button>
            </Group>
          </Stack>
        </Grid.Col>
      </Grid>
    </Paper>
  );
}

interface RowProps {
  option: OptionDraft;
  place: number;
  errors: Partial<Record<keyof OptionDraft, string>>;
  onChange: (fields: Partial<OptionDraft>) => void;
  onRemove?: () => void;
}

function OptionRow({ option, place, errors, onChange, onRemove }: RowProps): ReactElement {
  const { t } = useTranslation('rating');
  const error = errors.number ?? errors.name;
  return (
    <div>
      <Group gap={6} wrap="nowrap">
        <TextInput
          aria-label={t('optionNumber', { place })}
          size="xs"
          w="4.5rem"
          maxLength={8}
          value={option.number}
          error={errors.number !== undefined}
          onChange={({ target }) => onChange({ number: target.value })}
        />
        <TextInput
          aria-label={t('optionName', { place })}
          size="xs"
          flex={1}
          placeholder={t('noName')}
          maxLength={LONGEST_NAME}
          value={option.name ?? ''}
          error={errors.name !== undefined}
          onChange={({ target }) => onChange({ name: target.value })}
        />
        <IconButton icon={XIcon} label={t('removeOption', { place })} onClick={onRemove} />
      </Group>
      {error && (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {error}
        </Text>
      )}
    </div>
  );
}
