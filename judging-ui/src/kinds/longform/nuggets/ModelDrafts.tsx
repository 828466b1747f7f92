import { Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../../base/api/client';
import { ActionError, Hint, RowButton, UnlessArchived, useAction } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import { DraftButton } from './DraftButton';
import classes from './nuggets.module.css';
import { NUGGETS, useModelDrafts } from './queries';
import { acceptedIn } from './rows';
import type { Draft } from './use-draft';

interface Props {
  question: string;
  draft: Draft;
  hasAnswers: boolean;
  isLocked: boolean;
}

/** What a model proposes for a question. An accepted one joins the list being edited, and is saved with it. */
export function ModelDrafts({ question, draft, hasAnswers, isLocked }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path, campaign } = useTask();
  const params = { path: { ...path, question } };
  const stored = useModelDrafts(question);
  const discarding = useAction((drafts: string[]) =>
    unwrap(api.POST(`${NUGGETS}/drafts/{question}/discarded`, { params, body: { drafts } })),
  );
  const accepted = acceptedIn(draft.rows, stored);
  const waiting = stored.filter(({ id }) => !accepted.includes(id));
  const disabled = isLocked || discarding.isPending;
  const [first] = waiting;
  if (!first) return <Group>{hasAnswers && <DraftButton question={question} />}</Group>;

  return (
    <Stack component="section" gap="xs" className={classes.drafts}>
      <Title order={4}>{t('drafts.title', { model: first.model })}</Title>
      <Hint>{t('drafts.help')}</Hint>
      <ul className={classes.rows}>
        {waiting.map((one) => (
          <li key={one.id} className={classes.row}>
            <Badge variant="default">{t(one.importance)}</Badge>
            <Text size="sm" lang={campaign.language}>
              {one.text}
            </Text>
            <Group gap={0} wrap="nowrap">
              <RowButton name={t('drafts.acceptOne', one)} disabled={disabled} onClick={() => draft.accept([one])}>
                {t('drafts.accept')}
              </RowButton>
              <RowButton
                name={t('drafts.discardOne', one)}
                disabled={disabled}
                onClick={() => discarding.mutate([one.id])}
              >
                {t('drafts.discard')}
              </RowButton>
            </Group>
          </li>
        ))}
      </ul>
      <ActionError action={discarding} />
      <UnlessArchived>
        <Group gap="xs">
          <Button variant="default" size="xs" disabled={disabled} onClick={() => draft.accept(waiting)}>
            {t('drafts.acceptAll')}
          </Button>
          <Button
            variant="default"
            size="xs"
            disabled={disabled}
            onClick={() => discarding.mutate(waiting.map(({ id }) => id))}
          >
            {t('drafts.discardAll')}
          </Button>
        </Group>
      </UnlessArchived>
    </Stack>
  );
}
