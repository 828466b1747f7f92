import { Alert, Button, Group, Kbd, Paper, Stack, Text, Title } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { useTask } from '../campaigns/scope';
import { isShutOut } from '../judging/desks';
import { SECOND_PRESS_MS } from '../judging/logic/pace';
import { useWords } from '../kinds/queries';
import { ErrorAlert } from '../shared/ErrorAlert';
import { BallotField } from './BallotField';
import classes from './ballots.module.css';
import { type DraftStore, type Sheet, useDraftStore } from './draft';

export const BALLOTS = '/api/campaigns/{campaign}/tasks/{task}/ballots';
const RENEW_EVERY_MS = 60_000;
const LONGEST_VOTE_MS = 3_600_000;

function TextPane({
  title,
  body,
  place,
  store,
}: {
  title: string;
  body: string;
  place: number;
  store: DraftStore;
}): ReactElement {
  const { campaign } = useTask();
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollTop = (store.draft.positions[place] ?? 0) * pane.current.scrollHeight;
  }, [store, place]);
  return (
    <Paper withBorder className={classes.pane}>
      <Title order={3} className={classes.paneTitle}>
        {title}
      </Title>
      <div
        ref={pane}
        role="region"
        aria-label={title}
        tabIndex={0}
        lang={campaign.language}
        className={classes.text}
        onScroll={({ currentTarget: { scrollTop, scrollHeight } }) =>
          store.change({ positions: Object.assign([...store.draft.positions], { [place]: scrollTop / scrollHeight }) })
        }
      >
        {body}
      </div>
    </Paper>
  );
}

interface Props {
  sheet: Sheet;
  /** Votes can only be read. */
  closed: boolean;
  onSaved: () => void;
  onSkip: () => void;
}

export function BallotBench({ sheet, closed, onSaved, onSkip }: Props): ReactElement {
  const { t } = useTranslation('ballots');
  const { campaign, path: taskPath } = useTask();
  const [say, store] = [useWords(), useDraftStore(sheet)];
  const { fields } = sheet;
  const [choices, setChoices] = useState(store.draft.choices);
  const chosenIn = ({ key, options }: Sheet['fields'][number], all = choices): string[] =>
    (all[key] ?? []).filter((one) => options.some(({ value }) => value === one));
  const missing = fields.findIndex((field) => !field.multiple && chosenIn(field).length === 0);
  const [current, setCurrent] = useState(Math.max(0, missing));
  const [insists, setInsists] = useState(false);
  const [shownAt] = useState(() => performance.now());
  const [touched, setTouched] = useState(false);
  const path = { ...taskPath, ballot: sheet.id };
  const { campaign: campaignId, task, ballot } = path;

  const save = useMutation({
    mutationFn() {
      const { id, milliseconds } = store.change({});
      const answers = fields.map((field) => ({ field: field.key, choices: chosenIn(field) }));
      const body = {
        id,
        answers,
        milliseconds: Math.min(milliseconds, LONGEST_VOTE_MS),
        sequence: Math.max(sheet.sequence + 1, Date.now()),
      };
      return unwrap(api.PUT(`${BALLOTS}/{ballot}/vote`, { params: { path }, body }));
    },
    onSuccess({ counted }) {
      store.forget();
      if (counted) onSaved();
    },
  });
  const skip = useMutation({
    mutationFn: () =>
      unwrap(
        api.DELETE('/api/campaigns/{campaign}/tasks/{task}/judging/questions/{question}/lease', {
          params: { path: { ...taskPath, question: sheet.question.id } },
        }),
      ),
    onSuccess: onSkip,
  });
  const isVoted = sheet.mine !== null;
  const savedChoices = Object.fromEntries(sheet.mine?.map((one) => [one.field, one.choices]) ?? []);
  const differs = (field: Sheet['fields'][number]): boolean =>
    JSON.stringify(chosenIn(field).toSorted()) !== JSON.stringify(chosenIn(field, savedChoices).toSorted());
  const hasUnsavedChange = isVoted && !save.isSuccess && fields.some(differs);
  useEffect(() => {
    const hold = (): void => {
      if (isVoted || document.hidden) return;
      // The vote takes the ballot back if it still can, so a renewal that fails does no harm.
      api
        .POST(`${BALLOTS}/{ballot}/lease`, { params: { path: { campaign: campaignId, task, ballot } } })
        .then(({ response }) => [403, 404].includes(response.status) && clearInterval(timer))
        .catch(() => undefined);
    };
    const timer = setInterval(hold, RENEW_EVERY_MS);
    return () => clearInterval(timer);
  }, [campaignId, task, ballot, isVoted]);

  function choose(place: number, value: string): void {
    const field = fields[place];
    if (!field || closed || save.isPending || save.isSuccess) return;
    setTouched(true);
    const before = chosenIn(field, store.draft.choices);
    const after = !field.multiple
      ? [value]
      : before.includes(value)
        ? before.filter((one) => one !== value)
        : [...before, value];
    setChoices(store.change({ choices: { ...store.draft.choices, [field.key]: after } }).choices);
    setCurrent(field.multiple ? place : Math.min(place + 1, fields.length - 1));
  }

  function send(): void {
    if (closed || save.isPending || save.isSuccess) return;
    setInsists(missing >= 0);
    if (missing >= 0) setCurrent(missing);
    else save.mutate();
  }

  function leave(): void {
    store.forget();
    onSkip();
  }

  function pressEnter(): void {
    // A second Enter on the ballot before must not send this one unread.
    if (!touched && performance.now() - shownAt < SECOND_PRESS_MS) return;
    if (save.isSuccess) onSaved();
    else send();
  }

  useWindowEvent('keydown', (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.repeat ||
      target.closest('[role="dialog"], [role="menu"]')
    )
      return;
    // By the key's place, so that AZERTY needs no Shift.
    const option = fields[current]?.options[Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]) - 1];
    const step = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (option) choose(current, option.value);
    else if (step) setCurrent((current + step + fields.length) % fields.length);
    else if (event.key === 'Enter' && !target.closest('a, button')) pressEnter();
    else return;
    event.preventDefault();
    // The judge is on the ballot now, so the next Enter is not for a button that was left with the focus.
    target.closest<HTMLElement>('a, button')?.blur();
  });

  return (
    <div className={classes.bench}>
      <div className={classes.reading}>
        <Paper withBorder p="sm" className={classes.prompt} role="region" aria-label={t('prompt')} tabIndex={0}>
          <Title order={2} fz="md" ff="text" lang={campaign.language}>
            {sheet.question.text}
          </Title>
          {sheet.facts.map(({ title, body }) => (
            <Text key={title.en} size="sm" mt={4}>
              <b>{say(title)}</b> · <span lang={campaign.language}>{body}</span>
            </Text>
          ))}
        </Paper>
        <div className={classes.panes}>
          {sheet.texts.map(({ title, body }, place) => (
            <TextPane key={place} title={say(title)} {...{ body, place, store }} />
          ))}
        </div>
      </div>
      <Stack gap={6} className={classes.form}>
        <Stack gap={2} className={classes.fields}>
          {fields.map((field, place) => (
            <BallotField
              key={field.key}
              {...{ field, closed }}
              chosen={chosenIn(field)}
              isCurrent={place === current}
              onChoose={(value) => choose(place, value)}
            />
          ))}
        </Stack>
        {insists && missing >= 0 && (
          <Alert color="yellow" p="xs">
            {t('incomplete')}
          </Alert>
        )}
        {closed && (
          <Alert color="gray" p="xs">
            {t('closed')}
          </Alert>
        )}
        {hasUnsavedChange && (
          <Alert color="yellow" p="xs">
            <Text size="sm">{t('unsavedChange')}</Text>
            <Button
              variant="default"
              size="compact-sm"
              mt={4}
              onClick={() => setChoices(store.change({ choices: savedChoices }).choices)}
            >
              {t('showSaved')}
            </Button>
          </Alert>
        )}
        {save.data?.reason && (
          <Alert color="yellow" p="xs">
            {t(`notCounted.${save.data.reason}`)}
          </Alert>
        )}
        {isShutOut(save.error) ? (
          <Alert color="red" p="xs">
            {t('shutOut')}
          </Alert>
        ) : (
          <ErrorAlert error={save.error} title={t('notSaved')} />
        )}
        <ErrorAlert error={skip.error} />
        <Group gap="xs">
          {save.isSuccess ? (
            <Button onClick={onSaved}>{t('next')}</Button>
          ) : (
            <Button
              disabled={closed}
              loading={save.isPending}
              onClick={send}
              rightSection={
                <Kbd size="xs" aria-hidden>
                  ↵
                </Kbd>
              }
            >
              {t(isVoted ? 'change' : 'save')}
            </Button>
          )}
          <Button variant="subtle" onClick={() => (isVoted ? leave() : skip.mutate())}>
            {t(hasUnsavedChange ? 'discard' : isVoted ? 'leave' : 'skip')}
          </Button>
        </Group>
        <Text size="xs" c="dimmed">
          {t('keys')}
        </Text>
      </Stack>
    </div>
  );
}
