export const EXAMPLES = '/api/campaigns/{campaign}/tasks/{task}/judging/examples';
