import type { Handlers } from '../handler.ts';
import { actionHandlers } from './actions.ts';
import { activityHandlers } from './activity.ts';
import { approvalHandlers } from './approvals.ts';
import { auditStatusHandlers } from './audit-status.ts';
import { awayHandlers } from './away.ts';
import { batchHandlers } from './batches.ts';
import { bulkHandlers } from './bulk.ts';
import { changedRowHandlers } from './changed-rows.ts';
import { connectorHandlers } from './connectors.ts';
import { draftingHandlers } from './drafting.ts';
import { editorHandlers } from './editor.ts';
import { evidenceHandlers } from './evidence.ts';
import { installationHandlers } from './installation.ts';
import { noteHandlers } from './notes.ts';
import { noticeHandlers } from './notices.ts';
import { offeredWorkflowHandlers } from './offered-workflows.ts';
import { overviewHandlers } from './overview.ts';
import { recordTaskHandlers } from './record-tasks.ts';
import { recordHandlers } from './records.ts';
import { reportHandlers } from './reports.ts';
import { ruleHandlers } from './rules.ts';
import { runHandlers } from './runs.ts';
import { secondFactorHandlers } from './second-factor.ts';
import { signInHandlers } from './sign-in.ts';
import { slackHandlers } from './slack.ts';
import { testCaseHandlers } from './test-cases.ts';
import { tokenHandlers } from './tokens.ts';
import { undoHandlers } from './undo.ts';
import { userHandlers } from './users.ts';
import { workflowToolHandlers } from './workflow-tools.ts';
import { workflowHandlers } from './workflows.ts';

export const HANDLERS: Handlers = {
  ...overviewHandlers,
  ...offeredWorkflowHandlers,
  ...workflowToolHandlers,
  ...batchHandlers,
  ...workflowHandlers,
  ...editorHandlers,
  ...testCaseHandlers,
  ...draftingHandlers,
  ...runHandlers,
  ...recordTaskHandlers,
  ...reportHandlers,
  ...noteHandlers,
  ...bulkHandlers,
  ...awayHandlers,
  ...recordHandlers,
  ...actionHandlers,
  ...approvalHandlers,
  ...changedRowHandlers,
  ...undoHandlers,
  ...ruleHandlers,
  ...activityHandlers,
  ...auditStatusHandlers,
  ...evidenceHandlers,
  ...connectorHandlers,
  ...signInHandlers,
  ...secondFactorHandlers,
  ...userHandlers,
  ...tokenHandlers,
  ...installationHandlers,
  ...noticeHandlers,
  ...slackHandlers,
};
