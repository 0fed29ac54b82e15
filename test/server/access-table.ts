/** Who may call each operation, written apart from the declarations so that a change to either is noticed. */
export const ACCESS = {
  anyone: [
    ...['getSignInMethods', 'signIn', 'readLink', 'redeemLink', 'requestPasswordReset'],
    ...['beginSingleSignOn', 'finishSingleSignOn', 'newAuthenticator'],
  ],
  session: ['signOut'],
  webhook: ['callWebhook', 'sendEvent'],
  tool: [
    ...['listWorkflows', 'getMcpWorkflow', 'previewWorkflow', 'triggerWorkflow', 'listAllowedTools'],
    ...['getWorkflowRun', 'listWorkflowRuns', 'submitWorkflowInput', 'abortWorkflowRun'],
    ...['describeCollection', 'list', 'listRelated', 'create', 'update', 'delete', 'associate', 'dissociate'],
    ...['getActionForm', 'executeAction', 'requestActionFileUpload'],
    ...['getOverview', 'aggregate', 'describeWorkflow', 'listTasks', 'getApproval', 'listRecordChanges'],
    ...['triggerWorkflowBatch', 'proposeChange'],
  ],
  person: [
    ...['browseWorkflows', 'getWorkflow', 'previewRun', 'startRun', 'getTriggerPrerequisites'],
    ...['getNoticePreference', 'setNoticePreference'],
    ...[
      'searchTasks',
      'getRecordStamp',
      'listRuns',
      'getRun',
      'getRunDetail',
      'listInboxes',
      'listInboxRuns',
    ],
    ...['answerRun', 'abortRun', 'retryRun', 'markRunDone', 'reviseRun', 'assignRun'],
    ...['listCollections', 'getRecord', 'listApprovals', 'decideApproval', 'listActivity', 'getAuditStatus'],
    ...['undo', 'getEvidence'],
    ...['getMe', 'changePassword', 'listTeammates', 'listTokens', 'createToken', 'revokeToken'],
    ...['beginConnectorSignIn', 'finishConnectorSignIn', 'setSecondFactor', 'removeSecondFactor'],
  ],
  edit: [
    ...['setWorkflowVisibility', 'listConnectorTools', 'getEditorContext', 'listDrafts', 'getDraft'],
    ...['createWorkflow', 'duplicateWorkflow', 'saveDraft', 'publishDraft', 'setWorkflowArchived'],
    ...['listWorkflowVersions', 'getWorkflowVersion', 'restoreWorkflowVersion', 'previewDraft'],
    ...['listWorkflowCallers', 'convertFromBpmn', 'listBpmnPools', 'convertToBpmn'],
    ...['listTestCases', 'saveTestCase', 'deleteTestCase'],
  ],
  supervise: ['listAssignees'],
  manage: ['updateTriggers', 'getTriggerChoices', 'replaceWebhookUrl', 'listRuntimes', 'listRules'],
  administer: [
    'listUsers',
    'inviteUser',
    'editUser',
    'createPasswordLink',
    'clearSecondFactor',
    'getRolesAndTeams',
  ],
};

export const LEVELS_ALLOWED = {
  supervise: ['manager', 'process-owner', 'developer', 'admin'],
  edit: ['editor', 'process-owner', 'developer', 'admin'],
  manage: ['process-owner', 'developer', 'admin'],
  administer: ['admin'],
};

const recordId = 2;

/** The status that a plain user of another team gets, and the input with which they try. */
export const OTHER_TEAM = {
  sendEvent: () => [202, { name: 'verdict', key: 'none' }],
  callWebhook: ({ signedId }) => [403, { signedId, record_id: recordId }],
  listWorkflows: () => [200],
  getMcpWorkflow: ({ workflowId }) => [404, { workflowId }],
  previewWorkflow: ({ workflowId }) => [404, { workflowId, recordId }],
  triggerWorkflow: ({ workflowId }) => [404, { workflowId, recordId }],
  describeWorkflow: ({ workflowId }) => [404, { workflowId }],
  triggerWorkflowBatch: ({ workflowId }) => [404, { workflowId, recordIds: [recordId] }],
  searchTasks: () => [403, { inbox: 'reviews' }],
  listTasks: () => [403, { inbox: 'reviews' }],
  getWorkflowRun: () => [404, { runId: 1 }],
  listWorkflowRuns: () => [200],
  submitWorkflowInput: () => [404, { runId: 1, stepIndex: 1 }],
  abortWorkflowRun: () => [404, { runId: 1 }],
  browseWorkflows: () => [200],
  getWorkflow: ({ workflowId: id }) => [404, { id }],
  previewRun: ({ workflowId: id }) => [404, { id, recordId }],
  startRun: ({ workflowId: id }) => [404, { id, recordId }],
  listRuns: () => [200],
  getRun: () => [404],
  getRunDetail: () => [404],
  listInboxes: () => [200],
  listInboxRuns: () => [403, { name: 'reviews' }],
  answerRun: () => [404, { stepIndex: 1 }],
  abortRun: () => [404],
  getEvidence: () => [404],
  undo: () => [404, { runId: 1, reason: 'Sample' }],
  retryRun: () => [404],
  markRunDone: () => [404],
  reviseRun: () => [404, { stepIndex: 0 }],
  assignRun: () => [404, { userId: null }],
  listActivity: ({ userId }) => [403, { userId }],
  listTeammates: () => [200],
  listTokens: () => [200],
  revokeToken: ({ tokenId: id }) => [404, { id }],
};

/** These are about the caller alone, or are governed by roles, which test/tools tries. */
export const NOT_BY_TEAM = [
  ...['getNoticePreference', 'setNoticePreference'],
  ...['describeCollection', 'list', 'listRelated', 'create', 'update', 'delete', 'associate', 'dissociate'],
  ...['getActionForm', 'executeAction', 'requestActionFileUpload', 'listApprovals', 'decideApproval'],
  ...['listCollections', 'getRecord', 'listAllowedTools', 'getTriggerPrerequisites', 'getAuditStatus'],
  ...['getRecordStamp', 'getOverview', 'aggregate', 'getApproval', 'listRecordChanges', 'proposeChange'],
  ...['setSecondFactor', 'removeSecondFactor'],
  ...['getMe', 'changePassword', 'createToken', 'beginConnectorSignIn', 'finishConnectorSignIn'],
];
