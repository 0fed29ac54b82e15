export * from './actions.ts';
export {
  getAuditStatus,
  getRecordStamp,
  listActivity,
  listActivityEntries,
  listRecordChanges,
} from './activity.ts';
export {
  decideApproval,
  getApproval,
  listApprovals,
  proposeChange,
  tryApproval,
  withdrawApproval,
} from './approvals.ts';
export * from './away.ts';
export * from './batches.ts';
export * from './bulk.ts';
export * from './changed-rows.ts';
export * from './connectors.ts';
export * from './drafting.ts';
export * from './editor.ts';
export * from './evidence.ts';
export * from './figures.ts';
export * from './installation.ts';
export * from './notes.ts';
export * from './notices.ts';
export { getOverview, listRecordTasks, listTasks, searchTasks } from './overview.ts';
export * from './record-writes.ts';
export { describeCollection, getRecord, list, listCollections, listRelated } from './records.ts';
export * from './reports.ts';
export * from './rules.ts';
export {
  abortRun,
  answerRun,
  assignRun,
  getRun,
  getRunDetail,
  listAssignees,
  listInboxes,
  listInboxRuns,
  listRuns,
  markRunDone,
  retryRun,
  reviseRun,
} from './runs.ts';
export * from './second-factor.ts';
export * from './sign-in.ts';
export * from './slack.ts';
export * from './test-cases.ts';
export * from './tokens.ts';
export * from './undo.ts';
export * from './uploads.ts';
export * from './users.ts';
export { describeWorkflow } from './workflow-outline.ts';
export {
  abortWorkflowRun,
  getMcpWorkflow,
  getWorkflowRun,
  listAllowedTools,
  listWorkflowRuns,
  listWorkflows,
  previewWorkflow,
  submitWorkflowInput,
  triggerWorkflow,
} from './workflow-tools.ts';
export {
  browseWorkflows,
  callWebhook,
  getTriggerChoices,
  getWorkflow,
  previewRun,
  replaceWebhookUrl,
  sendEvent,
  setWorkflowVisibility,
  startRun,
  updateTriggers,
} from './workflows.ts';
