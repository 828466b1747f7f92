import { ORGANIZERS, type Row } from '../world.js';

const MODELS = '/api/campaigns/{campaign}/tasks/{task}/judging/models';

export const rows: Row[] = [{ route: `GET ${MODELS}`, allow: ORGANIZERS }];
