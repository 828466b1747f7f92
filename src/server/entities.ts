import { User } from '../accounts/user.entity.js';
import { Campaign } from '../campaigns/campaign.entity.js';
import { Task } from '../campaigns/task.entity.js';
import { Team } from '../campaigns/team.entity.js';
import { Corpus } from '../corpora/corpus.entity.js';
import { StoredFile } from '../platform/files/stored-file.entity.js';
import { Job } from '../platform/jobs/job.entity.js';
import { Publication } from '../results/publication.entity.js';
import { Run } from '../runs/run.entity.js';

/** The other tables are read and written in bulk, in plain SQL. */
export const ENTITIES = [StoredFile, Job, User, Campaign, Task, Team, Corpus, Run, Publication];
