import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { Tasks } from '../../campaigns/tasks.service.js';
import { nilStatusOf } from '../../kinds/qa/scoring/answer-key.js';
import { groupBy } from '../../evaluation/collections.js';
import { labelTitle } from '../../evaluation/judging.js';
import { NIL, type Question } from '../../evaluation/model.js';
import { asAdjudicatorSees } from '../../judging/adjudication/adjudicator-view.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { Judges } from '../../judging/judges.service.js';
import { Labels } from '../../judging/labels.service.js';
import { QuestionViews } from '../../judging/question-views.service.js';
import { loadPool, type PoolItem } from '../../judging/task-pool.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { rows } from '../../platform/database/sql.js';
import { found, Refusal } from '../../platform/refusal.js';
import { Questions } from '../../questions/questions.service.js';
import { TeamMail } from '../../questions/team-mail.service.js';
import { withoutNames } from '../blanking.js';
import { lockPublications } from '../publications.service.js';
import { type AppealRow, loadAppeals } from './appeals.store.js';
import type { CaseDto, CaseFile, Ruling } from './appeals.dto.js';

/** The appeals on one item, or on one question's NIL, that are open or were decided together. */
type Case = [AppealRow, ...AppealRow[]];

interface Hearing {
  manager: EntityManager;
  scope: TaskScope;
  judgeId: string;
  question: Question;
  ruling: Ruling;
}

async function loadCases(manager: EntityManager, { task }: TaskScope): Promise<Case[]> {
  const keyOf = ({ question, itemId, decidedAt }: AppealRow): string => JSON.stringify([question, itemId, decidedAt]);
  return [...groupBy(await loadAppeals(manager, task), keyOf).values()] as Case[];
}

async function loadCase(manager: EntityManager, scope: TaskScope, id: string): Promise<Case> {
  return found((await loadCases(manager, scope)).find((appeals) => appeals.some((appeal) => appeal.id === id)));
}

function describeCase(appeals: Case): CaseDto {
  const { id, question, questionText, unit, nil, document, answer, passage, contested, decision } = appeals[0];
  return {
    id,
    question,
    questionText,
    unit,
    nil,
    document,
    answer,
    passage,
    contested,
    decision,
    appeals: appeals.map((one) => ({ id: one.id, reasons: withoutNames(one.reasons, one.names) })),
  };
}

const classOf = (verdict: PoolItem['verdict'] & { class?: string | null }): string | null => verdict.class ?? null;

const isCorrect = ({ verdict }: PoolItem): boolean => verdict.label === 'correct';

/** The adjudicator's side of appeals, which is blind to teams, runs and ranks. */
@Injectable()
export class AppealCases {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
    private readonly teamMail: TeamMail,
    private readonly questions: Questions,
    private readonly judges: Judges,
    private readonly labels: Labels,
    private readonly views: QuestionViews,
  ) {}

  async list(scope: TaskScope): Promise<CaseDto[]> {
    return (await loadCases(this.dataSource.manager, scope)).map(describeCase);
  }

  async open(scope: TaskScope, id: string): Promise<CaseFile> {
    const appeals = await loadCase(this.dataSource.manager, scope, id);
    const [{ itemId, question: questionId }] = appeals;
    const question = await this.views.question(scope.task, questionId);
    const pool = await loadPool(this.dataSource.manager, scope, [question]);
    const items = pool.filter((item) => (itemId ? item.id === itemId : isCorrect(item)));
    const show = asAdjudicatorSees(scope, question, pool, await this.judges.idOf(scope));
    const classes = [...new Set(pool.flatMap(({ verdict }) => classOf(verdict) ?? []))].sort();
    return {
      case: describeCase(appeals),
      sheet: await this.views.assemble(scope, question, items.map(show)),
      classes,
      classAnswers: classes.map((name) => {
        const members = pool.filter((item) => 'answer' in item && item.answer && classOf(item.verdict) === name);
        return [...new Set(members.map((item) => itemTypeOf(scope.task).textOf(item)))];
      }),
    };
  }

  async decide(scope: TaskScope, id: string, ruling: Ruling): Promise<CaseDto> {
    const judgeId = await this.judges.idOf(scope);
    return this.dataSource.transaction(async (manager) => {
      await lockPublications(manager, scope.campaign);
      const appeals = await loadCase(manager, scope, id);
      const [{ itemId, decision, contested, question: questionId }] = appeals;
      if (decision) throw ALREADY_DECIDED;
      if (appeals.some((appeal) => ruling.appeals?.includes(appeal.id) === false)) throw CASE_CHANGED;
      if (ruling.outcome === 'upheld' && ruling.label) throw BAD_RULING;

      const question = found((await this.questions.of(manager, scope.task, [questionId]))[0]);
      const hearing = { manager, scope, judgeId, question, ruling };
      const label = itemId ? await this.ruleOnItem(hearing, itemId) : await this.ruleOnNil(hearing);
      // The verdict may have moved since it was published: a team is told how it compares with the one it contested.
      const decided = await rows<{ team: string }>(
        manager,
        `UPDATE appeals SET decided_by = $2, decided_at = statement_timestamp(), label = $3, reply = $4,
           outcome = CASE WHEN contested <> $3 THEN 'changed' ELSE $5 END WHERE id = ANY ($1)
         RETURNING team_id AS team`,
        [appeals.map((appeal) => appeal.id), scope.user.id, label, ruling.reply, ruling.outcome],
      );
      const page = `t/${encodeURIComponent(scope.task.slug)}/appeals`;
      const news = { en: 'Your appeal has a reply', fr: 'Votre recours a reçu une réponse' };
      for (const team of new Set(decided.map((appeal) => appeal.team))) {
        await this.teamMail.pointTo(manager, scope.campaign, page, news, team);
      }
      const scales = itemTypeOf(scope.task).scales(scope.task.rules);
      const before = labelTitle(contested, scales);
      const after = labelTitle(label, scales);
      await audit(manager, scope, 'change', {
        en: `Decided an appeal on question ${questionId}: ${before.en} → ${after.en}.`,
        fr: `A tranché un recours sur la question ${questionId} : ${before.fr} → ${after.fr}.`,
      });
      return describeCase(await loadCase(manager, scope, id));
    });
  }

  private async ruleOnItem({ manager, scope, judgeId, question, ruling }: Hearing, itemId: string): Promise<string> {
    const current = async (): Promise<PoolItem['verdict']> =>
      found((await loadPool(manager, scope, [question])).find(({ id }) => id === itemId)).verdict;
    const before = await current();
    if (ruling.outcome === 'upheld') {
      if (!before.label) throw NO_VERDICT;
      return before.label;
    }
    if (!ruling.label) throw BAD_RULING;
    const type = itemTypeOf(scope.task);
    const { rules } = scope.task;
    const value = { ...type.valueOfLabel(ruling.label, rules), class: ruling.class ?? classOf(before) };
    await this.labels.adjudicateWithin(manager, scope, judgeId, [
      { ...value, id: randomUUID(), item: itemId, seen: ruling.seen, comment: ruling.reply },
    ]);
    const after = await current();
    if (after.label === before.label && classOf(after) === classOf(before)) throw UNCHANGED;
    return ruling.label;
  }

  /** Nobody labels NIL: it is right once the key says so and no item is correct. */
  private async ruleOnNil({ manager, scope, judgeId, question, ruling }: Hearing): Promise<string> {
    if (ruling.label && ruling.label !== 'correct') throw BAD_RULING;
    await this.tasks.lock(manager, scope.task.id, 'write');
    const refuting = (await loadPool(manager, scope, [question])).filter(isCorrect);
    if (ruling.outcome === 'upheld') {
      const settled = refuting.map((item) => ({ item, verdict: item.verdict }));
      return nilStatusOf(question, settled) === 'nil' ? 'correct' : 'incorrect';
    }
    if (!question.answers.includes(NIL)) {
      const all = await this.questions.of(manager, scope.task);
      const edited = all.map((one) => (one.id === question.id ? { ...one, answers: [NIL], source: undefined } : one));
      await this.questions.replace(manager, scope, edited, new Consent(true));
      const former = question.answers.join(' | ') || '—';
      await audit(manager, scope, 'change', {
        en: `Changed the key of question ${question.id} on appeal: ${former} → NIL.`,
        fr: `Réponses connues de la question ${question.id} modifiées sur recours : ${former} → NIL.`,
      });
    }
    const overturned = refuting.map(({ id }) => ({
      id: randomUUID(),
      item: id,
      label: 'incorrect' as const,
      comment: ruling.reply,
    }));
    if (overturned.length > 0) await this.labels.adjudicateWithin(manager, scope, judgeId, overturned);
    return 'correct';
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

const BAD_RULING = new Refusal(400, 'bad-ruling', {
  en: 'To change a verdict, give its new label (a NIL can only become correct). To uphold it, give none.',
  fr: 'Pour modifier un verdict, donnez le nouveau (un NIL ne peut que devenir correct). Pour le maintenir, n’en donnez pas.',
});

const UNCHANGED = new Refusal(409, 'verdict-unchanged', {
  en: 'This is already the verdict. Uphold it, or choose another.',
  fr: 'C’est déjà le verdict. Maintenez-le, ou choisissez-en un autre.',
});

const NO_VERDICT = new Refusal(409, 'no-verdict', {
  en: 'This item has lost its verdict since it was published, so there is none to uphold. Give it one.',
  fr: 'Cet élément a perdu son verdict depuis la publication : il n’y a rien à maintenir. Donnez-lui un verdict.',
});
