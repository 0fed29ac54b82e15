export { listActivity } from './activity.ts';
export * from './connectors.ts';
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
