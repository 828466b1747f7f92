import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { organizes, type TaskScope } from '../../campaigns/scope.js';
import type { JudgedQuestion, JudgedRun } from '../../evaluation/judged-task.js';
import type { RunResponse, Unit } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { itemTypeOf } from '../../judging/item-types.js';
import { loadPool, type PoolItem } from '../../judging/task-pool.js';
import { kindOf } from '../../kinds/index.js';
import type { ContestedVerdict } from '../../kinds/item-type.js';
import { audit } from '../../platform/audit.js';
import { iso } from '../../platform/http/schemas.js';
import { found, notFound, Refusal } from '../../platform/refusal.js';
import { questionOf } from '../../questions/questions.store.js';
import { linesOf } from '../judged-lines.js';
import { lockPublications } from '../publications.service.js';
import { publishedDetail } from '../published-details.store.js';
import { latestTerms, publishedTask } from '../publications.store.js';
import { type JudgedLine, takesAppeals } from '../task-results.js';
import { loadAppeals, storeAppeal } from './appeals.store.js';
import type { AppealDto, AppealsDto, NewAppeal } from './appeals.dto.js';
import { Contestable } from './contestable.js';

/** As the run gave it, with what its line does not show. */
function responseOf({ question, rank }: JudgedLine, { id, byQuestion }: JudgedRun): RunResponse & { run: string } {
  return { ...found(byQuestion.get(question)?.find(({ response }) => response.rank === rank)).response, run: id };
}

/** The teams' side of appeals. */
@Injectable()
export class Appeals {
  constructor(private readonly dataSource: DataSource) {}

  async list(scope: TaskScope): Promise<AppealsDto> {
    const { manager } = this.dataSource;
    const terms = await latestTerms(manager, scope.task.id);
    const appeals = await loadAppeals(manager, scope.task, organizes(scope) ? null : found(scope.team).id);
    return {
      appealsUntil: iso(terms?.appealsUntil ?? null),
      appealsOpen: terms !== undefined && takesAppeals(terms, scope.now),
      open: appeals.filter(({ decision }) => !decision).length,
      appeals,
    };
  }

  /** Gives a function that marks each verdict of a line with what the team can do, or has done, about it. */
  async marker(
    scope: TaskScope,
    setup: TaskSetup,
  ): Promise<(line: JudgedLine, run: JudgedRun, published: JudgedQuestion) => JudgedLine> {
    const { manager } = this.dataSource;
    const latest = (await latestTerms(manager, scope.task.id))?.number;
    const all = await loadAppeals(manager, scope.task, found(scope.team).id);
    const appeals = all.filter(({ decision, publication }) => !decision || publication === latest);
    const { itemType } = kindOf(scope.task.kind);
    return (line, run, published) =>
      itemType ? new Contestable(itemType, published, setup).marked(line, responseOf(line, run), appeals) : line;
  }

  file(scope: TaskScope, appeal: NewAppeal): Promise<AppealDto> {
    const { task, campaign } = scope;
    const team = found(scope.team);
    return this.dataSource.transaction(async (manager) => {
      await lockPublications(manager, campaign);
      const published = await publishedTask(manager, task.id);
      // The moment of the request counts, not that at which it got the lock.
      if (!published || !takesAppeals(published.terms, scope.now)) throw WINDOW_CLOSED;
      const { number } = published.terms;
      const run = found(published.ranking.runs.find(({ id, teamId }) => id === appeal.run && teamId === team.id));
      const detail = await publishedDetail(manager, { taskId: task.id, number }, [appeal.question]);
      const question = found(detail.questions[0]);
      const judgedRun = await detail.judgedRun(run.id);
      const lines = linesOf(task.kind, judgedRun, question.question, detail.setup);
      const line = found(lines.find(({ rank }) => rank === appeal.rank));
      const part = line.parts && found(line.parts.find(({ id }) => id === appeal.part));
      const contestable = new Contestable(itemTypeOf(task), question, detail.setup);
      const response = responseOf(line, judgedRun);
      const onUnit = line.verdicts.find(({ unit }) => unit === appeal.unit);
      const contested = part
        ? contestable.verdictOnPart(response, part)
        : contestable.verdictOn(response, appeal.unit, onUnit?.label ?? null);
      if (!contested) throw !onUnit && !part && itemTypeOf(task).itemsOf ? notFound() : NOTHING_TO_CONTEST;
      const item = await this.itemOf(manager, scope, line.question, contested);

      const filed = await storeAppeal(manager, scope, {
        ...line,
        ...(part && { part: part.id, scale: part.scale, document: part.document, passage: part.statement }),
        publication: number,
        run: run.id,
        unit: item?.unit ?? appeal.unit,
        itemId: item?.id ?? null,
        contested: contested.label,
        reasons: appeal.reasons,
      });
      if (!filed) throw ALREADY_APPEALED;
      await audit(manager, scope, 'change', {
        en: `Appealed a verdict of publication ${number} on question ${line.question}.`,
        fr: `Recours déposé contre un verdict de la publication ${number}, sur la question ${line.question}.`,
      });
      return found((await loadAppeals(manager, task, team.id)).find(({ id }) => id === filed));
    });
  }

  /** The pool's item that a published verdict is on. A verdict that comes from the key has none. */
  private async itemOf(
    manager: EntityManager,
    scope: TaskScope,
    questionId: string,
    contested: ContestedVerdict,
  ): Promise<(PoolItem & { unit?: Unit }) | null> {
    if (!contested.item) {
      if (!contested.mayImprove) throw NOTHING_TO_CONTEST;
      return null;
    }
    const type = itemTypeOf(scope.task);
    const question = await questionOf(manager, scope.task, questionId);
    if (type.isSetAside?.(contested.item, question, scope.task.rules)) throw SET_ASIDE;
    const identity = type.identity(contested.item, question);
    const pool = await loadPool(manager, scope, [question]);
    return found(pool.find((item) => type.identity(item, question) === identity));
  }
}

const WINDOW_CLOSED = new Refusal(409, 'appeals-closed', {
  en: 'This task takes no appeal now. Appeals are filed on preliminary results, before the end of their window.',
  fr: 'Cette tâche n’accepte pas de recours en ce moment. Un recours se dépose sur des résultats préliminaires, avant la fin de la période prévue.',
});

const NOTHING_TO_CONTEST = new Refusal(409, 'nothing-to-contest', {
  en: 'This response has no verdict yet, or the key already makes it right: there is nothing to contest.',
  fr: 'Cette réponse n’a pas encore de verdict, ou le corrigé lui donne déjà raison : il n’y a rien à contester.',
});

const SET_ASIDE = new Refusal(409, 'verdict-set-aside', {
  en: 'The organizers have since changed or removed this nugget or criterion. The verdict will not count in the next publication, so there is nothing to contest.',
  fr: 'Les organisateurs ont depuis modifié ou retiré cette pépite ou ce critère. Ce verdict ne comptera pas dans la prochaine publication : il n’y a rien à contester.',
});

const ALREADY_APPEALED = new Refusal(409, 'already-appealed', {
  en: 'Your team has already contested this verdict. One appeal serves every run that gave this response.',
  fr: 'Votre équipe a déjà contesté ce verdict. Un seul recours vaut pour tous les runs qui ont donné cette réponse.',
});
