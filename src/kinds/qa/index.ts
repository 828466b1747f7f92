import { itemsOf, labelsFor } from '../../evaluation/items.js';
import { judgeResponses } from '../../evaluation/judge-responses.js';
import { scoreJudged } from '../../evaluation/score-task.js';
import type { TaskKind } from '../kind.js';

/** Question answering as at EQueR: ranked short answers and passages, judged by people. */
export const qa: TaskKind = { id: 'qa', itemsOf, labelsFor, judge: judgeResponses, score: scoreJudged };
