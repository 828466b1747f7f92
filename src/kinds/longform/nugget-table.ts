import type { Question } from '../../evaluation/model.js';
import { withNuggets } from '../../evaluation/nuggets.js';
import { NUGGET_PROBLEMS } from '../../formats/messages/nuggets.js';
import { readNuggets } from '../../formats/nuggets.js';
import type { Read } from '../../formats/problem.js';
import type { Source } from '../../formats/source.js';
import { fold } from '../../formats/table/columns.js';
import { readTopics } from '../graded/graded-kind.js';
import type { QuestionTables, TaskKind } from '../kind.js';
import { questionFinder } from '../run-lines.js';

/** Replaces the nuggets of the questions that the table names. The others keep theirs. */
export async function withNuggetTable(questions: readonly Question[], source: Source): Read<{ questions: Question[] }> {
  const read = await readNuggets(source, questionFinder(questions));
  const given = new Map(read.questions.map(({ id, nuggets }) => [id, nuggets]));
  return {
    questions: questions.map((question) => withNuggets(question, given.get(question.id) ?? question.nuggets)),
    problems: read.problems,
  };
}

export const NUGGET_TABLE: QuestionTables = {
  names: ['nuggets'],
  apply: (questions, [nuggets]) => withNuggetTable(questions, nuggets as Source),
};

const holdsNuggets = (column: string): boolean => /^(nugget|pepite)s?$/.test(fold(column));

/** A further column would be a tag, whose values name the subsets of published results. Nuggets must not. */
export const readQuestionsAlone: TaskKind['readQuestions'] = async (source, context) => {
  const read = await readTopics(source, context);
  const columns = new Set(read.questions.flatMap(({ tags }) => Object.keys(tags).filter(holdsNuggets)));
  const questions = read.questions.map((question) => ({
    ...question,
    tags: Object.fromEntries(Object.entries(question.tags).filter(([name]) => !columns.has(name))),
  }));
  const place = { file: source.name, line: null };
  const ignored = [...columns].map((column) => ({
    ...NUGGET_PROBLEMS['nuggets-among-questions'](column),
    ...place,
    column,
  }));
  return { questions, problems: [...read.problems, ...ignored] };
};
