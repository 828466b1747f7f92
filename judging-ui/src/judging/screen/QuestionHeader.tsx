import { Badge, Group, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Desk } from '../desks';
import type { ClassOption } from '../logic/classes';
import type { Sheet } from '../logic/sheet';

interface Props {
  role: Desk['role'];
  question: Sheet['question'];
  classes: ClassOption[] | null;
  count: { labelled: number; total: number };
  language: string;
}

export function QuestionHeader({ role, question, classes, count, language }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const { id, text, type, answers, expectedCount } = question;
  const found = classes?.filter(({ members }) => members.length > 0).length ?? 0;
  const tooMany = expectedCount !== null && found > expectedCount;
  return (
    <div className="bench-question" data-question={id} data-type={type}>
      <Group gap="xs" align="baseline">
        <Title order={1} fz="1.55rem" lang={language} aria-live="polite" miw={0}>
          {text}
        </Title>
        <Badge color="gray">{`${id} · ${t(`types.${type}`)}`}</Badge>
      </Group>
      <Group gap="md" justify="space-between" mt={4} style={{ rowGap: 2 }}>
        <Group gap={6} miw={0}>
          <Text size="sm" c="dimmed">
            {answers.length > 0 ? t('known', { count: answers.length }) : t('noneKnown')}
          </Text>
          {answers.map((answer, index) => (
            <span key={index} className="known-answer" lang={answer === 'NIL' ? undefined : language}>
              {answer === 'NIL' ? t('nil') : answer}
            </span>
          ))}
        </Group>
        <Group gap="md">
          {classes && (
            <Text size="sm" fw={600} c={tooMany ? 'red' : undefined}>
              {t('classes.found', { count: found })}
              {expectedCount !== null && ` ${t('classes.expected', { count: expectedCount })}`}
            </Text>
          )}
          <Text size="sm" c="dimmed">
            {t(`${role}.here`, { done: String(count.labelled), total: String(count.total) })}
          </Text>
        </Group>
      </Group>
    </div>
  );
}
