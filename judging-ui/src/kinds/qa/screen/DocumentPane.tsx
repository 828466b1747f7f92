import { Text } from '@mantine/core';
import { TriangleAlertIcon } from 'lucide-react';
import { memo, type ReactElement, type RefObject, useLayoutEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { memoize } from '../../../../../src/evaluation/collections';
import { useCampaign } from '../../../campaigns/scope';
import { marked } from '../../../corpus/marked';
import { highlight, searchable, type SearchableText, type Span } from '../../../judging/logic/highlight';
import type { Row } from '../logic/rows';
import { questionWords, search, unaccentedText } from '../../../judging/logic/search';
import { type CitedDocument, passagesOf, type QuestionView, wholeText } from '../logic/question-view';
import { SearchField } from './SearchField';

interface Props {
  view: QuestionView;
  row: Row | undefined;
  scrollerRef: RefObject<HTMLDivElement | null>;
  searchRef: RefObject<HTMLInputElement | null>;
}

type Folded = { content: SearchableText; unaccented: SearchableText; words: Span[] };

/** A document, folded for highlights and for search, and where the question's words are in it. */
function fold(document: CitedDocument | undefined, question: string): Folded {
  const text = document ? wholeText(document) : '';
  const unaccented = unaccentedText(text);
  return { content: searchable(text), unaccented, words: questionWords(unaccented, question) };
}

/** Brings a highlight into view, unless it already is: the text should not move under the reader's eyes. */
function reveal(scroller: HTMLElement, mark: Element | null): void {
  if (!mark) return scroller.scrollTo(0, 0);
  const frame = scroller.getBoundingClientRect();
  const { top } = mark.getBoundingClientRect();
  if (top < frame.top || top > frame.top + frame.height * 0.7) scroller.scrollBy(0, top - frame.top - frame.height / 4);
}

export const DocumentPane = memo(function DocumentPane(props: Props): ReactElement {
  const { view, row, scrollerRef, searchRef } = props;
  const { language } = useCampaign();
  const { t } = useTranslation('qa');
  const shown = view.documents.find(({ id }) => id === row?.item.document);
  // Each document is folded once: the cursor comes back to it under each answer that cites it.
  const read = useMemo(() => memoize((document?: CitedDocument) => fold(document, view.question.text)), [view]);
  const { content, unaccented, words } = read(shown);
  const { text } = content;
  const bodyStart = text.length - (shown?.text.length ?? 0);
  // "Yes" and "no" are not quoted from the document.
  const answer = row && view.question.type !== 'yesno' ? (row.parent ?? row.item).answer : null;
  const { passages, answers, missing } = useMemo(
    () => highlight(content, row ? passagesOf(row.item) : [], answer, language),
    [content, row, answer, language],
  );
  const [{ sought, turn }, setSearch] = useState({ sought: '', turn: 0 });
  const matches = useMemo(() => search(unaccented, sought), [unaccented, sought]);
  const place = matches.length > 0 ? ((turn % matches.length) + matches.length) % matches.length : 0;

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    const searching = document.activeElement === searchRef.current;
    const first = (name: string): Element | null => scroller.querySelector(`[data-${name}="true"]`);
    reveal(scroller, (searching ? first('current') : null) ?? first('passage') ?? first('answer'));
  }, [passages, matches, turn, scrollerRef, searchRef]);

  const layers = {
    passage: passages,
    answer: answers,
    question: words,
    match: matches,
    current: matches.slice(place, place + 1),
  };

  return (
    <section className="answers-document" aria-label={t('document.title')}>
      <div className="screen-line document-bar">
        <span className="screen-remark">
          {t('document.title')} {row?.item.document}
        </span>
        <div className="screen-line document-legend" aria-hidden>
          <mark data-passage>{t('units.passage')}</mark>
          {answer !== null && <mark data-answer>{t('units.answer')}</mark>}
          <mark data-question>{t('document.questionWords')}</mark>
        </div>
        <SearchField sought={sought} place={place} searchRef={searchRef} count={matches.length} onSearch={setSearch} />
        {(!shown || missing > 0) && (
          <Text size="sm" c="red" fw={600} w="100%" className="with-icon">
            <TriangleAlertIcon size={16} aria-hidden />
            {shown ? t('document.passageMissing', { count: missing }) : t('document.missing')}
          </Text>
        )}
      </div>
      <div ref={scrollerRef} className="document-text" role="document" tabIndex={0} lang={language}>
        {bodyStart > 0 && <h2>{marked(text, layers, { start: 0, end: bodyStart - 1 })}</h2>}
        <p>{marked(text, layers, { start: bodyStart, end: text.length })}</p>
      </div>
    </section>
  );
});
