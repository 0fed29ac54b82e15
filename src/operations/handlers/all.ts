import type { Handlers } from '../handler.ts';
import { activityHandlers } from './activity.ts';
import { connectorHandlers } from './connectors.ts';
import { runHandlers } from './runs.ts';
import { workflowToolHandlers } from './workflow-tools.ts';
import { workflowHandlers } from './workflows.ts';

export const HANDLERS: Handlers = {
  ...workflowToolHandlers,
  ...workflowHandlers,
  ...runHandlers,
  ...activityHandlers,
  ...connectorHandlers,
};
