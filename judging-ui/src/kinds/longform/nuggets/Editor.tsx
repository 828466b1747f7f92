import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactElement, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { sum } from '../../../../../src/evaluation/collections';
import { textKey } from '../../../../../src/evaluation/keys';
import type { Nugget } from '../../../../../src/evaluation/model';
import { MAX_NUGGET_LENGTH } from '../../../../../src/evaluation/nuggets';
import { mergeNuggets } from '../../../../../src/kinds/longform/merge-nuggets';
import { api, ApiError, unwrap } from '../../../base/api/client';
import { ActionError, PageLink, UnlessArchived, useAction, useArchived, useUnsaved } from '../../../base/ui';
import { organizes, useTask } from '../../../campaigns/scope';
import { Conflict } from './Conflict';
import { Keys } from './Keys';
import { ModelDrafts } from './ModelDrafts';
import { NuggetList } from './NuggetList';
import classes from './nuggets.module.css';
import { nextWithout, NUGGETS, nuggetsPage, type Sheet, useModelDrafts, useNuggetCounts } from './queries';
import { Reading } from './Reading';
import { acceptedIn, nuggetsOf } from './rows';
import { useDraft } from './use-draft';

/** What the server holds, if it refused because a colleague changed the same nuggets. */
function theirsIn(error: unknown): Nugget[] | undefined {
  return error instanceof ApiError ? (error.conflicts?.[0]?.current as Nugget[] | undefined) : undefined;
}

export function Editor({ sheet }: { sheet: Sheet }): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path, campaign, task } = useTask();
  const navigate = useNavigate();
  const isArchived = useArchived();
  const reading = useRef<HTMLElement>(null);
  const { id: question, text } = sheet.question;
  const next = nextWithout(useNuggetCounts().data ?? [], question);
  const draft = useDraft(sheet.nuggets);
  const { base, isChanged } = draft;
  const mine = nuggetsOf(draft.rows);
  const accepted = acceptedIn(draft.rows, useModelDrafts(question));
  useUnsaved(isChanged);

  const saving = useAction(
    async (_: { goesOn: boolean }, confirm) => {
      const params = { path: { ...path, question } };
      const body = { base: [...base], nuggets: mine, accepted, confirm };
      draft.restart((await unwrap(api.PUT(`${NUGGETS}/questions/{question}`, { params, body }))).nuggets);
    },
    (_, { goesOn }) => goesOn && navigate(nuggetsPage(path, next)),
  );
  const isLocked = isArchived || saving.isPending;

  // The fields lose the focus while they are locked, and a writer at the keyboard would have to find their place again.
  const fields = useRef<HTMLFieldSetElement>(null);
  const focusedPlace = useRef(-1);
  const textFields = (): HTMLElement[] => [...(fields.current?.querySelectorAll('textarea') ?? [])];
  useEffect(() => {
    if (saving.isSuccess) textFields()[focusedPlace.current]?.focus();
  }, [saving.isSuccess]);

  function save(goesOn: boolean): void {
    if (isLocked) return;
    focusedPlace.current = Math.min(
      textFields().findIndex((field) => field === document.activeElement),
      mine.length - 1,
    );
    if (isChanged) saving.mutate({ goesOn });
    else if (goesOn) void navigate(nuggetsPage(path, next));
  }

  useWindowEvent('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['s', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) save(event.key === 'Enter');
  });

  const theirs = theirsIn(saving.error);
  function keep(winner: 'mine' | 'theirs'): void {
    if (theirs) draft.restart(theirs, mergeNuggets({ base, theirs, mine }, winner).nuggets);
    saving.reset();
  }

  const labelsOf = (id: string | undefined): number => sheet.labels.find(({ nugget }) => nugget === id)?.count ?? 0;
  const lost = base.filter((old) => !mine.some((one) => one.id === old.id && textKey(one.text) === textKey(old.text)));
  const setAside = sum(lost, ({ id }) => labelsOf(id));
  const vital = mine.filter(({ importance }) => importance === 'vital').length;
  const warnings = [
    setAside > 0 && t('editor.setAside', { count: setAside }),
    mine.length > 0 && vital === 0 && t('editor.noVital'),
  ];

  return (
    <Stack gap="sm">
      <Group justify="space-between" align="baseline" gap="xs">
        <Title order={2} lang={campaign.language} flex="1 1 20rem" miw={0}>
          {question} · {text}
        </Title>
        <PageLink to={nuggetsPage(path)} size="sm">
          {t('editor.all')}
        </PageLink>
      </Group>
      <div className={classes.columns}>
        <Reading
          ref={reading}
          sheet={sheet}
          onStart={(words) => isLocked || draft.add([...words].slice(0, MAX_NUGGET_LENGTH).join(''))}
        />
        <Stack component="section" gap="xs">
          <Title order={3} mih={30}>
            {t('editor.title', { total: mine.length, vital })}
          </Title>
          <fieldset ref={fields} className={classes.fields} disabled={isLocked}>
            <NuggetList
              draft={draft}
              labelsOf={labelsOf}
              onLeave={() => reading.current?.querySelector<HTMLElement>('[data-sentence] [tabindex="0"]')?.focus()}
            />
          </fieldset>
          {organizes(task) && (
            <ModelDrafts question={question} draft={draft} hasAnswers={sheet.answers.length > 0} isLocked={isLocked} />
          )}
          <Text size="sm" fw={600} role="status">
            {warnings.filter(Boolean).join(' ')}
          </Text>
          {theirs ? <Conflict versions={{ base, theirs, mine }} onKeep={keep} /> : <ActionError action={saving} />}
          <UnlessArchived>
            <Group gap="xs">
              <Button loading={saving.isPending} disabled={!isChanged} onClick={() => save(false)}>
                {t('editor.save')}
              </Button>
              {next !== undefined && (
                <Button variant="default" disabled={saving.isPending} onClick={() => save(true)}>
                  {t(isChanged ? 'editor.saveAndNext' : 'nextWithout')}
                </Button>
              )}
              <Text size="sm" c="dimmed" role="status">
                {isChanged ? t('editor.unsaved') : saving.isSuccess && t('editor.saved')}
              </Text>
            </Group>
            <Keys />
          </UnlessArchived>
        </Stack>
      </div>
    </Stack>
  );
}
