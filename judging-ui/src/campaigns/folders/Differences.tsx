import { Button, Group, Paper, Radio, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { usePages } from '../../base/ui';

const SIDES = ['server', 'folder'] as const;
export type Side = (typeof SIDES)[number];
export type Difference = Schemas['FolderDifference'];

interface Props {
  changedBy: Difference['changedBy'];
  differences: Difference[];
  /** By the differences' ids. */
  choices: Record<string, Side>;
  onChoose: (ids: string[], side: Side) => void;
}

/** The differences of one origin, each with both values and a choice between them. */
export function Differences({ changedBy, differences, choices, onChoose }: Props): ReactElement | null {
  const { t } = useTranslation('folders');
  const own = differences.filter((difference) => difference.changedBy === changedBy);
  const { shown, pager } = usePages(own);
  if (own.length === 0) return null;
  const ids = own.map(({ id }) => id);
  return (
    <Stack gap="xs">
      <Title order={4}>{t(`differences.${changedBy}`)}</Title>
      <Text size="sm">{t(`differences.${changedBy}Help`)}</Text>
      {changedBy === 'conflict' && own.length > 1 && (
        <Group gap="xs">
          {SIDES.map((side) => (
            <Button key={side} variant="default" size="xs" onClick={() => onChoose(ids, side)}>
              {t(`differences.all.${side}`)}
            </Button>
          ))}
        </Group>
      )}
      {shown.map((difference) => (
        <Paper key={difference.id} withBorder p="sm">
          <Radio.Group
            label={difference.subject}
            value={choices[difference.id] ?? difference.kept}
            onChange={(side) => onChoose([difference.id], side as Side)}
          >
            <SimpleGrid cols={{ base: 1, sm: 2 }} mt={6}>
              {SIDES.map((side) => (
                <Radio
                  key={side}
                  value={side}
                  label={
                    <>
                      <Text span display="block" size="xs" c="dimmed">
                        {t(`differences.sides.${side}`)}
                      </Text>
                      <Text span size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
                        {difference[side]}
                      </Text>
                    </>
                  }
                />
              ))}
            </SimpleGrid>
          </Radio.Group>
        </Paper>
      ))}
      {pager}
    </Stack>
  );
}
