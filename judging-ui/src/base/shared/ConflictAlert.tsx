import { Alert, Button, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { useEffect, useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { FieldValue, type NameField } from './FieldValue';
import type { Saving } from './use-edit';

interface Props {
  saving: Saving;
  nameField: NameField;
}

/** Shows both values of each field that someone else changed meanwhile, and asks which to keep. */
export function ConflictAlert({ saving, nameField }: Props): ReactElement | null {
  const { t } = useTranslation();
  const alert = useRef<HTMLDivElement>(null);
  const count = saving.conflicts.length;
  useEffect(() => {
    alert.current?.scrollIntoView({ block: 'nearest' });
  }, [count]);
  if (count === 0) return null;

  return (
    <Alert ref={alert} color="yellow" title={t('conflict.title')}>
      <Stack gap="sm">
        <Text size="sm">{t('conflict.help')}</Text>
        {saving.conflicts.map((conflict) => {
          const { label, show } = nameField(conflict.path);
          return (
            <SimpleGrid key={conflict.path.join('.')} cols={{ base: 1, sm: 2 }} spacing="xs">
              {(['current', 'yours'] as const).map((side) => (
                <Paper
                  key={side}
                  withBorder
                  p="xs"
                  mah="16rem"
                  role="group"
                  aria-label={t(`conflict.${side}`, { label })}
                  tabIndex={0}
                  style={{ overflowY: 'auto' }}
                >
                  <Text size="xs" fw={700}>
                    {t(`conflict.${side}`, { label })}
                  </Text>
                  <FieldValue value={conflict[side]} show={show} />
                </Paper>
              ))}
            </SimpleGrid>
          );
        })}
        <Group gap="xs">
          <Button variant="default" disabled={saving.isPending} onClick={() => saving.keep('theirs')}>
            {t('conflict.keepTheirs')}
          </Button>
          <Button variant="default" disabled={saving.isPending} onClick={() => saving.keep('mine')}>
            {t('conflict.keepMine')}
          </Button>
        </Group>
      </Stack>
    </Alert>
  );
}
