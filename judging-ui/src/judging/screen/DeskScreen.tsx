import './desk.css';
import './pool.css';
import { type ReactElement, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../api/client';
import type { Desk } from '../desks';
import type { Command, Panel } from '../logic/keymap';
import type { Decision } from '../logic/workbench';
import type { LabelQueue } from '../saving/label-queue';
import { type Place, useOverview, useWork } from '../use-work';
import { DeskBar } from './DeskBar';
import { NoWork } from './NoWork';
import { Panels } from './Panels';
import { QuestionBench } from './QuestionBench';
import { LeaveWarning, SaveAlerts } from './Saving';
import { useKeys } from './use-keys';

interface Props {
  desk: Desk;
  campaign: Schemas['Campaign'];
  task: Schemas['Task'];
  queue: LabelQueue;
}

/** What stays on the screen from one question to the next. */
export function DeskScreen({ desk, campaign, task, queue }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const { role } = desk;
  const path = { campaign: campaign.id, task: task.id };
  const taskPage = `/c/${campaign.id}/t/${task.id}`;
  const saving = useSyncExternalStore(queue.subscribe, queue.snapshot);
  const work = useWork(desk, path, queue);
  const [panel, setPanel] = useState<Panel | null>(null);
  const overview = useOverview(desk, path, work, saving, panel === 'questions');
  /** Where I gave my labels, the latest last. */
  const trail = useRef<Place[]>([]);
  const visit = work.visit.data;
  const sheet = visit?.state === 'work' ? visit.sheet : null;

  const title = `${t(`${role}.title`)} · ${task.title} · Palmares`;
  useEffect(() => {
    document.title = title;
    return () => void (document.title = 'Palmares');
  }, [title]);

  function save(place: Place, decisions: Decision[]): void {
    trail.current.push(place);
    for (const { item, ...choice } of decisions) {
      queue.add({ question: place.question, item: item.id, ...choice }, item.sequence);
    }
  }

  function run(command: Command): void {
    if (command.type === 'open') setPanel(command.panel);
    if (command.type === 'next-question') work.next();
    const place = command.type === 'back' && trail.current.pop();
    if (place) work.open(place);
  }
  useKeys(!sheet && !panel, false, run);

  return (
    <div className="desk" data-state={visit?.state ?? (work.visit.error ? 'failed' : 'loading')}>
      <DeskBar {...{ role, taskPage, saving }} taskTitle={task.title} overview={overview.data} onOpen={setPanel} />
      <SaveAlerts queue={queue} saving={saving} />
      {sheet ? (
        <QuestionBench
          key={`${work.visitKey} ${sheet.question.id}`}
          {...{ role, sheet, work }}
          setup={{ language: campaign.language, credit: task.rules.credit }}
          hasCorpus={task.hasCorpus}
          keysEnabled={!panel}
          onDecide={save}
          onBack={() => trail.current.pop()}
          onOpen={setPanel}
        />
      ) : (
        <NoWork {...{ role, taskPage }} visit={work.visit} onCommand={run} />
      )}
      <Panels
        {...{ role, panel, overview }}
        guidelines={task.guidelines}
        language={campaign.language}
        onClose={() => setPanel(null)}
      />
      <LeaveWarning unsaved={queue.unsaved} />
    </div>
  );
}
