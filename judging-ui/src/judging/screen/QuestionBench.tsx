import { type ReactElement, useRef, useState } from 'react';
import type { Desk } from '../desks';
import { classOptions } from '../logic/classes';
import type { Command, Panel } from '../logic/keymap';
import type { Sheet } from '../logic/sheet';
import { countItems, type Decision, type Move, openWorkbench, type Setup, step } from '../logic/workbench';
import type { Place, WorkFlow } from '../use-work';
import { ClassPicker } from './ClassPicker';
import { DocumentPane } from './DocumentPane';
import { ItemList } from './ItemList';
import { LabelButtons } from './LabelButtons';
import { QuestionHeader } from './QuestionHeader';
import { useKeys } from './use-keys';

interface Props {
  role: Desk['role'];
  sheet: Sheet;
  setup: Setup;
  work: WorkFlow;
  hasCorpus: boolean;
  keysEnabled: boolean;
  onDecide: (place: Place, decisions: Decision[]) => void;
  /** Gives the place of my latest label, then of the one before it, and so on. */
  onBack: () => Place | undefined;
  onOpen: (panel: Panel) => void;
}

/** One question, with its pool on the left and the document on the right. */
export function QuestionBench(props: Props): ReactElement {
  const { role, sheet, setup, work, hasCorpus, keysEnabled, onDecide, onBack, onOpen } = props;
  const [bench, setBench] = useState(() => openWorkbench(sheet, setup, work.startRow));
  // The next question takes a moment to replace this one: a key pressed meanwhile must not change a label here.
  const [leaving, setLeaving] = useState(false);
  const documentPane = useRef<HTMLDivElement>(null);
  const className = useRef<HTMLInputElement>(null);
  const question = sheet.question.id;
  const row = bench.stops[bench.cursor];
  const count = countItems(bench);
  const classes = sheet.question.type === 'list' ? classOptions(sheet, bench.choices) : null;

  function leave(go: () => void): void {
    setLeaving(true);
    go();
  }

  function play(move: Move): void {
    const { bench: after, decisions, finished } = step(bench, move);
    setBench(after);
    if (row && decisions.length > 0) onDecide({ question, row: row.key }, decisions);
    if (finished) leave(work.next);
  }

  function goBack(): void {
    const place = onBack();
    if (!place) play({ type: 'move', by: -1 });
    else if (place.question === question && place.row) play({ type: 'go-to', row: place.row });
    else leave(() => work.open(place));
  }

  function run(command: Command): void {
    if (leaving) return;
    switch (command.type) {
      case 'open':
        return onOpen(command.panel);
      case 'back':
        return goBack();
      case 'next-question':
        return leave(() => work.next(count.labelled < count.total ? question : undefined));
      case 'name-class':
        className.current?.focus();
        return className.current?.select();
      case 'scroll-document':
        return documentPane.current?.scrollBy(0, 0.8 * command.by * documentPane.current.clientHeight);
      default:
        return play(command);
    }
  }
  useKeys(keysEnabled, bench.picker !== null, run);

  const { language } = setup;
  return (
    <div className="bench" data-corpus={hasCorpus} aria-busy={leaving}>
      <QuestionHeader {...{ role, classes, count, language }} question={sheet.question} />
      <div className="bench-pool">
        <ItemList bench={bench} onSelect={(key) => run({ type: 'go-to', row: key })} />
        <div className="bench-actions">
          {row && classes && bench.picker && (
            <ClassPicker
              key={row.key}
              {...{ row, classes, language }}
              {...bench.picker}
              nameRef={className}
              onCommand={run}
            />
          )}
          <LabelButtons bench={bench} complete={count.labelled === count.total} onCommand={run} />
        </div>
      </div>
      {hasCorpus && <DocumentPane {...{ sheet, row, language }} scrollerRef={documentPane} />}
    </div>
  );
}
