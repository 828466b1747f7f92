import { Anchor, Box, Group, Mark, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import type { Schemas } from '../api/client';
import { Fact, Facts } from '../campaigns/Facts';
import { useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { highlight, searchable, segments } from '../judging/logic/highlight';
import { LabelBadge } from '../judging/screen/LabelBadge';
import { QueryBoundary } from '../shared/QueryBoundary';
import { Contested, Outcome, Words } from './parts';
import { useCaseFile } from './queries';
import { RulingForm } from './RulingForm';

type File = Schemas['AppealCaseFile'];

export function CasePage(): ReactElement {
  const { t } = useTranslation('appeals');
  const { appeal = '' } = useParams();
  return (
    <Stack>
      <Anchor component={Link} to="..">
        {t('case.back')}
      </Anchor>
      <QueryBoundary query={useCaseFile(useTask().path, appeal)}>
        {(file) => (
          <SimpleGrid cols={{ base: 1, md: file.sheet.documents.length > 0 ? 2 : 1 }} style={{ alignItems: 'start' }}>
            <Stack>
              <Hearing file={file} />
              <Section title={t('case.decision')} aside={<Outcome decision={file.case.decision} />}>
                {file.case.decision ? (
                  <Words title={t('reply')}>{file.case.decision.reply}</Words>
                ) : (
                  <RulingForm file={file} />
                )}
              </Section>
            </Stack>
            <Stack>
              {file.sheet.documents.map((document) => (
                <WholeDocument key={document.id} document={document} sheet={file.sheet} />
              ))}
            </Stack>
          </SimpleGrid>
        )}
      </QueryBoundary>
    </Stack>
  );
}

function Hearing({ file: { case: subject, sheet } }: { file: File }): ReactElement {
  const { t } = useTranslation('appeals');
  const { question, items } = sheet;
  return (
    <Section title={`${question.id} · ${question.text}`}>
      <Contested {...subject} />
      <Facts>
        <Fact name={t('case.key')}>{question.answers.join(' | ') || '—'}</Fact>
        {items.map(({ id, answer, passage, document, labels, verdict }) => (
          <Fact key={id} name={t(subject.nil ? 'case.refutes' : 'case.labels')}>
            {subject.nil && <Text inherit>{[answer ?? passage, document].filter(Boolean).join(' · ')}</Text>}
            {labels.length === 0 && t('case.noLabel')}
            {labels.map((one, index) => (
              <Group key={index} gap={6} mt={4}>
                <LabelBadge label={one.label} />
                {[one.class, one.comment].filter(Boolean).join(' · ')}
              </Group>
            ))}
            {verdict && (
              <Group gap={6} mt={6}>
                {t('case.verdict')} <LabelBadge label={verdict.label} /> {verdict.class}
              </Group>
            )}
          </Fact>
        ))}
      </Facts>
      {subject.appeals.map(({ id, reasons }) => (
        <Words key={id} title={t('reasons')}>
          {reasons}
        </Words>
      ))}
    </Section>
  );
}

function WholeDocument({ document, sheet }: { document: Schemas['Document']; sheet: File['sheet'] }): ReactElement {
  const { t } = useTranslation('appeals');
  const { language } = useTask().campaign;
  const text = document.title ? `${document.title}\n\n${document.text}` : document.text;
  const items = sheet.items.filter((item) => item.document === document.id);
  const passages = items.flatMap((item) => item.passage ?? item.passages);
  const answer = sheet.question.type === 'yesno' ? null : (items[0]?.answer ?? null);
  const found = highlight(searchable(text), passages, answer, language);
  const parts = segments({ passage: found.passages, answer: found.answers }, { start: 0, end: text.length });
  return (
    <Section title={t('case.document', { id: document.id })}>
      <Box role="document" tabIndex={0} lang={language} mah="75vh" style={{ whiteSpace: 'pre-wrap', overflow: 'auto' }}>
        {parts.map(({ start, end, marks }) =>
          marks.length > 0 ? (
            <Mark
              key={start}
              fw={marks.includes('answer') ? 700 : undefined}
              td={marks.includes('answer') ? 'underline' : undefined}
            >
              {text.slice(start, end)}
            </Mark>
          ) : (
            text.slice(start, end)
          ),
        )}
      </Box>
    </Section>
  );
}
