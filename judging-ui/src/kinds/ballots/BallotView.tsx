import { Alert, Card, Divider, Paper, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useCampaign } from '../../campaigns/scope';
import { KeyButton } from '../../judging/screen/KeyButton';
import { useWords } from '../queries';
import type { Ballot } from './ballot';
import { BallotField } from './BallotField';
import classes from './ballots.module.css';
import type { DraftStore } from './draft';
import type { Filling } from './use-filling';

interface ReadingProps {
  ballot: Ballot;
  /** The question, unless the page shows it. */
  prompt?: string;
  /** Keeps how far each text has been read. */
  store?: DraftStore;
}

function TextPane(props: { title: string; body: string; place: number; store?: DraftStore }): ReactElement {
  const { title, body, place, store } = props;
  const { language } = useCampaign();
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollTop = (store?.draft.positions[place] ?? 0) * pane.current.scrollHeight;
  }, [store, place]);
  return (
    <Card padding={0} bg="transparent" miw={0} mih={0}>
      <Title order={2} size="h3" px="md" py={4}>
        {title}
      </Title>
      <Divider />
      <div
        ref={pane}
        role="region"
        aria-label={title}
        tabIndex={0}
        lang={language}
        className={classes.text}
        onScroll={({ currentTarget: { scrollTop, scrollHeight } }) =>
          store?.change({ positions: Object.assign([...store.draft.positions], { [place]: scrollTop / scrollHeight }) })
        }
      >
        {body}
      </div>
    </Card>
  );
}

/** What there is to read on a ballot. */
export function BallotTexts({ ballot, prompt, store }: ReadingProps): ReactElement {
  const { t } = useTranslation('ballots');
  const { language } = useCampaign();
  const say = useWords();
  return (
    <Stack gap="xs" miw={0} mih={0} className={classes.reading}>
      {(prompt !== undefined || ballot.facts.length > 0) && (
        <Paper withBorder p="sm" className={classes.prompt} role="region" aria-label={t('prompt')} tabIndex={0}>
          {prompt !== undefined && (
            <Title order={1} fz="md" ff="text" lang={language}>
              {prompt}
            </Title>
          )}
          {ballot.facts.map(({ title, body }) => (
            <Text key={title.en} size="sm" mt={4}>
              <b>{say(title)}</b> · <span lang={language}>{body}</span>
            </Text>
          ))}
        </Paper>
      )}
      <div className={classes.panes}>
        {ballot.texts.map(({ title, body }, place) => (
          <TextPane key={place} title={say(title)} body={body} place={place} store={store} />
        ))}
      </div>
    </Stack>
  );
}

interface Props extends ReadingProps {
  filling: Filling;
  aboveFields?: ReactNode;
  children: ReactNode;
}

/** A ballot's texts, with its form beside them. */
export function BallotView({ filling, aboveFields, children, ...reading }: Props): ReactElement {
  const { t } = useTranslation('ballots');
  return (
    <div className={classes.layout}>
      <BallotTexts {...reading} />
      <Stack gap={6} mih={0}>
        {aboveFields}
        {/* Closed fields take no focus, so their frame must, to be scrolled by keyboard. */}
        <Stack gap={2} className={classes.fields} tabIndex={filling.closed ? 0 : undefined}>
          {filling.fields.map((field) => (
            <BallotField key={field.key} field={field} filling={filling} />
          ))}
        </Stack>
        {filling.isIncomplete && (
          <Alert color="yellow" p="xs">
            {t('incomplete')}
          </Alert>
        )}
        {children}
      </Stack>
    </div>
  );
}

export function SendButton({ filling, children }: { filling: Filling; children: string }): ReactElement {
  const send = (): void => filling.run({ type: 'send' });
  return (
    <KeyButton shortcut="Enter" variant="filled" size="sm" px="sm" flex="none" disabled={filling.closed} onClick={send}>
      {children}
    </KeyButton>
  );
}
