export { getAuditStatus, listActivity } from './activity.ts';
export * from './connectors.ts';
export * from './installation.ts';
export {
  abortRun,
  answerRun,
  assignRun,
  getRun,
  getRunDetail,
  listInboxes,
  listInboxRuns,
  listRuns,
  markRunDone,
  retryRun,
  reviseRun,
} from './runs.ts';
export * from './sign-in.ts';
export * from './tokens.ts';
export * from './users.ts';
export * from './workflow-tools.ts';
export {
  browseWorkflows,
  callWebhook,
  getWorkflow,
  previewRun,
  replaceWebhookUrl,
  setWorkflowVisibility,
  startRun,
  updateTriggers,
} from './workflows.ts';
