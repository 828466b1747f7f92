import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { groupBy } from '../../evaluation/collections.js';
import { labelTitle } from '../../evaluation/judging.js';
import type { Question } from '../../evaluation/model.js';
import { asAdjudicatorSees } from '../../judging/adjudication/adjudicator-view.js';
import { AppealHooks, type CaseOpening, type Hearing } from '../../judging/appeal-hooks.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { Judges } from '../../judging/judges.service.js';
import { Labels } from '../../judging/labels.service.js';
import { assembleView } from '../../judging/question-views.js';
import { loadPool, type PoolItem } from '../../judging/task-pool.js';
import { fieldsIn } from '../../kinds/item-type.js';
import { audit } from '../../platform/audit.js';
import { found, Refusal } from '../../platform/refusal.js';
import { questionOf } from '../../questions/questions.store.js';
import { TeamMail } from '../../questions/team-mail.service.js';
import { withoutNames } from '../blanking.js';
import { lockPublications } from '../publications.service.js';
import { type AppealRow, loadAppeals, storeDecision } from './appeals.store.js';
import type { CaseDto, CaseFile, Ruling } from './appeals.dto.js';

/** The appeals on one item, or on one question's key, that are open or were decided together. */
type Case = [AppealRow, ...AppealRow[]];

async function loadCases(manager: EntityManager, { task }: TaskScope): Promise<Case[]> {
  const keyOf = ({ question, itemId, decidedAt }: AppealRow): string => JSON.stringify([question, itemId, decidedAt]);
  return [...groupBy(await loadAppeals(manager, task), keyOf).values()] as Case[];
}

async function loadCase(manager: EntityManager, scope: TaskScope, id: string): Promise<Case> {
  return found((await loadCases(manager, scope)).find((appeals) => appeals.some((appeal) => appeal.id === id)));
}

/** The route's schema then drops the team, the run and the rank. */
function describeCase(appeals: Case): CaseDto {
  const blinded = appeals.map(({ id, reasons, names }) => ({ id, reasons: withoutNames(reasons, names) }));
  return { ...appeals[0], appeals: blinded };
}

function isSetAside({ task }: TaskScope, question: Question, item: PoolItem): boolean {
  return itemTypeOf(task).isSetAside?.(item, question, task.rules) ?? false;
}

/** The adjudicator's side of appeals, which is blind to teams, runs and ranks. */
@Injectable()
export class AppealCases {
  constructor(
    private readonly dataSource: DataSource,
    private readonly teamMail: TeamMail,
    private readonly judges: Judges,
    private readonly labels: Labels,
    private readonly hooks: AppealHooks,
  ) {}

  async list(scope: TaskScope): Promise<CaseDto[]> {
    return (await loadCases(this.dataSource.manager, scope)).map(describeCase);
  }

  async open(scope: TaskScope, id: string): Promise<CaseFile> {
    const appeals = await loadCase(this.dataSource.manager, scope, id);
    const [{ itemId, question: questionId }] = appeals;
    const question = await questionOf(this.dataSource.manager, scope.task, questionId);
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    const items = pool.filter((item) => item.id === itemId);
    const event: CaseOpening = { scope, pool, itemId, items, details: {} };
    await this.hooks.opening.fire(this.dataSource.manager, event);
    const show = asAdjudicatorSees(scope, question, pool, await this.judges.idOf(scope));
    const view = await assembleView(this.dataSource.manager, scope, question, event.items.map(show));
    const setAside = items.some((item) => isSetAside(scope, question, item));
    return { ...event.details, case: describeCase(appeals), setAside, sheet: view };
  }

  async decide(scope: TaskScope, id: string, ruling: Ruling): Promise<CaseDto> {
    const judgeId = await this.judges.idOf(scope);
    return this.dataSource.transaction(async (manager) => {
      await lockPublications(manager, scope.campaign);
      const appeals = await loadCase(manager, scope, id);
      const [{ itemId, decision, contested, scale, question: questionId }] = appeals;
      if (decision) throw ALREADY_DECIDED;
      if (appeals.some((appeal) => ruling.appeals?.includes(appeal.id) === false)) throw CASE_CHANGED;
      if (ruling.outcome === 'upheld' && ruling.label) throw BAD_RULING;

      const question = await questionOf(manager, scope.task, questionId);
      const hearing: Hearing = { scope, judgeId, question, ruling };
      if (itemId) hearing.label = await this.ruleOnItem(manager, hearing, itemId, contested);
      else await this.hooks.rulingOnKey.fire(manager, hearing);
      const label = found(hearing.label);
      const teams = await storeDecision(manager, appeals, scope.user.id, { ...ruling, label });
      const page = `t/${encodeURIComponent(scope.task.slug)}/appeals`;
      const news = { en: 'Your appeal has a reply', fr: 'Votre recours a reçu une réponse' };
      for (const team of teams) {
        await this.teamMail.pointTo(manager, scope.campaign, page, news, team);
      }
      const scales = itemTypeOf(scope.task).scales(scope.task.rules);
      const before = labelTitle(contested, scales, scale);
      const after = labelTitle(label, scales, scale);
      await audit(manager, scope, 'change', {
        en: `Decided an appeal on question ${questionId}: ${before.en} → ${after.en}.`,
        fr: `A tranché un recours sur la question ${questionId} : ${before.fr} → ${after.fr}.`,
      });
      return describeCase(await loadCase(manager, scope, id));
    });
  }

  private async ruleOnItem(
    manager: EntityManager,
    hearing: Hearing,
    itemId: string,
    contested: string,
  ): Promise<string> {
    const { scope, judgeId, question, ruling } = hearing;
    const current = async (): Promise<PoolItem> =>
      found((await loadPool(manager, scope, [question])).find(({ id }) => id === itemId));
    const item = await current();
    if (isSetAside(scope, question, item)) {
      if (ruling.outcome !== 'upheld') throw SET_ASIDE;
      return contested;
    }
    const before = item.verdict;
    if (ruling.outcome === 'upheld') {
      if (!before.label) throw NO_VERDICT;
      return before.label;
    }
    if (!ruling.label) throw BAD_RULING;
    const type = itemTypeOf(scope.task);
    const labelled = fieldsIn(type.form.value, type.valueOfLabel(ruling.label, scope.task.rules));
    // What a value holds beside its label stays as it is, unless the ruling gives it.
    const others = Object.keys(labelled).filter((name) => labelled[name] === null);
    const othersIn = (record: object): unknown[] => others.map((name) => fieldsIn(type.form.value, record)[name]);
    const kept = Object.fromEntries(others.map((name, at) => [name, othersIn(ruling)[at] ?? othersIn(before)[at]]));
    const decision = { ...ruling, ...labelled, ...kept, id: randomUUID(), item: itemId, comment: ruling.reply };
    await this.labels.adjudicateWithin(manager, scope, judgeId, [decision]);
    const { verdict: after } = await current();
    if (after.label === before.label && isDeepStrictEqual(othersIn(after), othersIn(before))) throw UNCHANGED;
    return ruling.label;
  }
}

const ALREADY_DECIDED = new Refusal(409, 'already-decided', {
  en: 'This appeal has already been decided.',
  fr: 'Ce recours a déjà été tranché.',
});

const CASE_CHANGED = new Refusal(409, 'case-changed', {
  en: 'Another appeal on this verdict has come in. Read it, then send your decision again.',
  fr: 'Un autre recours est arrivé sur ce verdict. Lisez-le, puis renvoyez votre décision.',
});

export const BAD_RULING = new Refusal(400, 'bad-ruling', {
  en: 'To change a verdict, give its new label, among those that it can take. To uphold it, give none.',
  fr: 'Pour modifier un verdict, donnez le nouveau, parmi ceux qui sont possibles. Pour le maintenir, n’en donnez pas.',
});

const UNCHANGED = new Refusal(409, 'verdict-unchanged', {
  en: 'This is already the verdict. Uphold it, or choose another.',
  fr: 'C’est déjà le verdict. Maintenez-le, ou choisissez-en un autre.',
});

const SET_ASIDE = new Refusal(409, 'verdict-set-aside', {
  en: 'This nugget or criterion was changed or removed after the publication, so a new verdict would count in no score. Close the appeal with a reply.',
  fr: 'Cette pépite ou ce critère a été modifié ou retiré après la publication : un nouveau verdict ne compterait dans aucun score. Clôturez le recours par une réponse.',
});

const NO_VERDICT = new Refusal(409, 'no-verdict', {
  en: 'This item has lost its verdict since it was published, so there is none to uphold. Give it one.',
  fr: 'Cet élément a perdu son verdict depuis la publication : il n’y a rien à maintenir. Donnez-lui un verdict.',
});
