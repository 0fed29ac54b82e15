import type { Step, StepOf, StepType } from '../../definition/workflow.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import { change } from './change.ts';
import { condition } from './condition.ts';
import { email } from './email.ts';
import { end } from './end.ts';
import { escalation } from './escalation.ts';
import { forEach } from './for-each.ts';
import { getData } from './get-data.ts';
import { guideline } from './guideline.ts';
import { http } from './http.ts';
import { loadRelatedRecord } from './load-related-record.ts';
import { mcpServer } from './mcp-server.ts';
import { parallel } from './parallel.ts';
import { query } from './query.ts';
import { request } from './request.ts';
import type { Runner } from './runner.ts';
import { subWorkflow } from './sub-workflow.ts';
import { triggerAction } from './trigger-action.ts';
import { updateData } from './update-data.ts';
import { wait } from './wait.ts';

const RUNNERS: { [Type in StepType]: Runner<StepOf<Type>> } = {
  'get-data': getData,
  'load-related-record': loadRelatedRecord,
  'update-data': updateData,
  'trigger-action': triggerAction,
  'mcp-server': mcpServer,
  query,
  change,
  http,
  email,
  wait,
  parallel,
  'for-each': forEach,
  guideline,
  condition,
  escalation,
  'sub-workflow': subWorkflow,
  end,
};

export function runnerOf({ open, step }: Pick<StepContext, 'open' | 'step'>): Runner<Step> {
  return open.plan.request && step.type !== 'end' ? request : RUNNERS[step.type];
}

export function decide(context: StepContext): Promise<Decision> {
  const runner = runnerOf(context);

  return runner.asksItself || context.isCleared
    ? runner.decide(context, context.step)
    : context.ask({ kind: 'confirm' });
}
