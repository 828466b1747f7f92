import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Campaign } from '../../campaigns/campaign.entity.js';
import { citedFile } from '../../corpora/cited-documents.store.js';
import { Corpora } from '../../corpora/corpora.service.js';
import { compareCodePoints } from '../../evaluation/collections.js';
import { LABELS_WITHHELD, type ModelLabel } from '../../evaluation/model-labels.js';
import type { Question } from '../../evaluation/model.js';
import { type Advance, reportingTo, Stages } from '../../exports/progress.js';
import { CAMPAIGN_FILE } from '../../formats/campaign-file.js';
import { withoutBlanks } from '../../formats/campaign/home.js';
import { writeCampaignFile } from '../../formats/campaign/write.js';
import { distinctFileNames, plainName } from '../../formats/file-names.js';
import { writeRun } from '../../formats/native.js';
import { bufferSource, type Source } from '../../formats/source.js';
import { TIMELESS, writeZip, type ZipEntry } from '../../formats/zip.js';
import { labelsToExport } from '../../judging/models/blindness.js';
import { kindOf } from '../../kinds/index.js';
import { runNames } from '../../kinds/judgment-table.js';
import { withChecksums } from '../../outputs/package/checksums.js';
import { DATASHEET_FILE, type TaskFacts, writeDatasheet } from '../../outputs/package/datasheet.js';
import { PACKAGE_VERSION_PREFIX, VERDICTS_FILE } from '../../outputs/package/marks.js';
import { type PackageResults, RESULTS_FILE, writePackageResults } from '../../outputs/package/results-file.js';
import { withheld, withoutReadTexts } from '../../outputs/package/withheld.js';
import { FileStore } from '../../platform/files/file-store.service.js';
import { Statistics } from '../../results/analysis/statistics.service.js';
import type { Detail } from '../../results/detail.js';
import { withPseudonyms } from '../../results/pseudonyms.store.js';
import { lockPublications } from '../../results/publications.service.js';
import type { RunResults } from '../../results/task-results.js';
import { Runs } from '../../runs/runs.service.js';
import { sampledQuestionsOf } from '../../scores/sampling/samples.store.js';
import { directoryOf, FolderDraft, type TaskContent } from '../folder-draft.js';
import { valuesTable } from '../folder-values.js';
import { judgePseudonyms, writeJudgmentFiles } from './judgment-files.js';
import { figuresOf, type TaskFigures } from './task-figures.js';
import { withTeamsAs } from './task-rules.js';
import type { TaskSnapshot } from './task-snapshot.js';

type PackagedTask = TaskFacts & { figures: TaskFigures };
type TaskStages = Record<'judgments' | 'statistics' | 'diagnostics', Advance>;

function stagesOf({ live }: TaskSnapshot, stages: Stages): TaskStages {
  return {
    judgments: stages.add(kindOf(live.ranking.kind).itemType ? 5 : 0),
    statistics: stages.add(1),
    diagnostics: stages.add(live.layout.hasReliability ? 4 : 0),
  };
}

async function hasResponses(detail: Detail, runId: string): Promise<boolean> {
  for await (const { runs } of detail.only([runId]).partsWithoutJudgments()) {
    if (runs.some(({ byQuestion }) => [...byQuestion.values()].flat().length > 0)) return true;
  }
  return false;
}

/** The run is read when the zip comes to it. */
function runSource(detail: Detail, runId: string, name: string, mayQuoteCorpus: boolean): Source {
  return {
    name,
    async open() {
      const { byQuestion } = await detail.judgedRun(runId);
      const responses = [...byQuestion.values()].flat().map(({ response }) => response);
      return bufferSource(name, writeRun(mayQuoteCorpus ? responses : responses.map(withoutReadTexts))).open();
    },
  };
}

function* advancing(entries: readonly ZipEntry[], advance: Advance): Generator<ZipEntry> {
  for (const [place, entry] of entries.entries()) {
    advance(place / entries.length);
    yield entry;
  }
}

function addSummaries(folder: FolderDraft, campaign: Campaign, tasks: readonly PackagedTask[]): void {
  const samples = tasks.flatMap(({ figures }) => figures.samples ?? []);
  const results: PackageResults = {
    format: 1,
    runs: tasks.flatMap(({ figures }) => figures.runs),
    scores: tasks.flatMap(({ figures }) => figures.scores),
    agreement: tasks.flatMap(({ figures }) => figures.agreement),
    ...(samples.length > 0 && { samples }),
    reusability: tasks.flatMap(({ figures }) => figures.reusability),
    estimate_check: tasks.flatMap(({ figures }) => figures.estimate_check),
  };
  // A campaign that is made from the package must not be open to all.
  const home = withoutBlanks({ citation: campaign.home.citation });
  const file = { ...campaign, id: campaign.slug, registration: null, home, tasks: tasks.map((task) => task.file) };
  const resultsText = writePackageResults(results);
  const version = PACKAGE_VERSION_PREFIX + createHash('sha256').update(resultsText).digest('hex').slice(0, 32);
  folder.addText(CAMPAIGN_FILE, writeCampaignFile({ ...file, version }));
  folder.addText(DATASHEET_FILE, writeDatasheet(file, tasks, results));
  folder.addText(RESULTS_FILE, resultsText);
}

/** Writes a package's files, a question or a run at a time. */
@Injectable()
export class PackageWriter {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly files: FileStore,
    private readonly runs: Runs,
    private readonly statistics: Statistics,
  ) {}

  /** The scores must stay still until the zip has been read. */
  zip(
    campaign: Campaign,
    snapshots: readonly TaskSnapshot[],
    withCorpus: boolean,
    advance: Advance,
  ): Promise<Readable> {
    const stages = new Stages(advance);
    const staged = snapshots.map((snapshot) => ({ snapshot, own: stagesOf(snapshot, stages) }));
    const zipping = stages.add(3 * snapshots.length);
    const folder = new FolderDraft((id) => this.corpora.asJsonLines(id, withCorpus ? undefined : withheld));
    return folder.closeAfter(async () => {
      const judges = await judgePseudonyms(snapshots);
      const tasks: PackagedTask[] = [];
      for (const { snapshot, own } of staged) tasks.push(await this.addTask(folder, snapshot, judges, withCorpus, own));
      addSummaries(folder, campaign, tasks);
      return writeZip(advancing(withChecksums(folder.entries), zipping), TIMELESS);
    });
  }

  /** Under pseudonyms if the latest publication is anonymous, and in an order that says nothing more. */
  private async namedRuns({ scope, live, anonymous }: TaskSnapshot): Promise<RunResults[]> {
    let runs = live.ranking.runs.filter(({ standing }) => standing !== 'later');
    if (anonymous) {
      const named = await this.dataSource.transaction(async (manager) => {
        await lockPublications(manager, scope.campaign);
        return withPseudonyms(manager, scope, runs);
      });
      runs = named.map((run) => ({ ...run, ...run.pseudonym }));
    }
    return runs.toSorted((a, b) => compareCodePoints(a.name, b.name) || compareCodePoints(a.team, b.team));
  }

  private async addTask(
    folder: FolderDraft,
    snapshot: TaskSnapshot,
    judges: ReadonlyMap<string, string>,
    withCorpus: boolean,
    stages: TaskStages,
  ): Promise<PackagedTask> {
    const { scope, live, questions, provided, images, shareable } = snapshot;
    const { task } = scope;
    const named = await this.namedRuns(snapshot);
    const detail = await live.detail();
    const { takesAnyFile } = kindOf(task.kind);
    // Nothing can be blanked in a file that Palmares does not read, and it may name its team.
    const canShare = async (id: string): Promise<boolean> =>
      takesAnyFile ? !snapshot.anonymous : hasResponses(detail, id);
    const shared: RunResults[] = [];
    for (const run of named) if (shareable.includes(run.id) && (await canShare(run.id))) shared.push(run);
    const sharedIds = shared.map(({ id }) => id);

    const type = kindOf(task.kind).itemType;
    const spools = { judgments: folder.newSpool(), verdicts: folder.newSpool(), qrels: folder.newSpool() };
    const names = { runs: runNames(shared), judges };
    let isPartial = false;
    const modelLabelsOn = async (question: Question): Promise<ModelLabel[]> => {
      if (snapshot.models.length === 0) return [];
      const { labels, withheld: left } = await labelsToExport(live.manager, scope, [question]);
      isPartial ||= left > 0;
      return labels;
    };
    const judging = type
      ? await writeJudgmentFiles(type, detail.only(sharedIds), names, spools, modelLabelsOn, stages.judgments)
      : { items: 0, settled: 0, judges: 0 };
    if (isPartial) folder.addText(`${directoryOf(task)}/WITHHELD.txt`, `${LABELS_WITHHELD[scope.campaign.language]}\n`);
    const stems = distinctFileNames(shared.map(({ name }) => name));
    const mayQuoteCorpus = withCorpus || task.corpusId === null;
    const sharedRuns: TaskContent['runs'] = [];
    for (const [at, run] of shared.entries()) {
      const stem = stems[at] ?? '';
      const source = takesAnyFile
        ? await this.fileOf(live, run.id, stem)
        : runSource(detail, run.id, `${stem}.jsonl`, mayQuoteCorpus);
      sharedRuns.push({ ...run, source });
    }
    const file = folder.addTask(task, {
      questions,
      provided,
      images: images && this.files.source(images),
      runs: sharedRuns,
      values: await valuesTable(live.manager, task, shared, questions),
      judgments: spools.judgments,
      cited: withCorpus ? await citedFile(live.manager, task) : null,
    });
    file.rules = withTeamsAs(live, named);
    folder.addSpool(`${directoryOf(task)}/${VERDICTS_FILE}`, spools.verdicts);
    folder.addSpool(`${directoryOf(task)}/qrels.txt`, spools.qrels);

    const analysis = await this.statistics.analyse(live);
    stages.statistics(1);
    const diagnostics = await this.statistics.of('diagnostics', live, reportingTo(stages.diagnostics));
    stages.diagnostics(1);
    const runs = named.map((run) => ({ ...run, pseudonym: null }));
    const ranking = { ...live.ranking, ...analysis, layout: live.layout, runs };
    const figures = figuresOf(ranking, new Set(sharedIds), diagnostics);
    if (ranking.sample) {
      const sampled = await sampledQuestionsOf(live.manager, task.id);
      figures.samples = [{ task: task.slug, model: ranking.sample.model, questions: sampled }];
    }
    const corpus = task.corpusId === null ? null : await this.corpusFacts(task.corpusId, withCorpus);
    const scales = type?.isAsked(task.rules) ? type.scales(task.rules) : null;
    const cited = withCorpus ? snapshot.cited.uploaded : 0;
    return {
      file,
      scales,
      questions,
      ...judging,
      corpus,
      cited,
      figures,
      sample: ranking.sample,
      modelUse: live.ranking.modelUse,
    };
  }

  /** As its team sent it. */
  private async fileOf({ manager }: TaskSnapshot['live'], runId: string, stem: string): Promise<Source> {
    const { file } = await this.runs.get(manager, runId);
    const extension = posix.extname(plainName(`run${posix.extname(file.name).slice(0, 10)}`));
    return { ...this.files.source(file), name: stem + extension };
  }

  private async corpusFacts(id: string, withCorpus: boolean): Promise<TaskFacts['corpus']> {
    const { documentCount } = await this.corpora.get(id);
    return { documents: documentCount, included: withCorpus && !(await this.corpora.isWithheld(id)) };
  }
}
