import type { Step, StepOf, StepType } from '../../definition/workflow.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';
import { condition } from './condition.ts';
import { end } from './end.ts';
import { escalation } from './escalation.ts';
import { getData } from './get-data.ts';
import { guideline } from './guideline.ts';
import { loadRelatedRecord } from './load-related-record.ts';
import { mcpServer } from './mcp-server.ts';
import type { Runner } from './runner.ts';
import { subWorkflow } from './sub-workflow.ts';
import { triggerAction } from './trigger-action.ts';
import { updateData } from './update-data.ts';

const RUNNERS: { [Type in StepType]: Runner<StepOf<Type>> } = {
  'get-data': getData,
  'load-related-record': loadRelatedRecord,
  'update-data': updateData,
  'trigger-action': triggerAction,
  'mcp-server': mcpServer,
  guideline,
  condition,
  escalation,
  'sub-workflow': subWorkflow,
  end,
};

export function runnerOf({ type }: Step): Runner<Step> {
  return RUNNERS[type];
}

export function decide(context: StepContext): Promise<Decision> {
  const runner = runnerOf(context.step);

  return runner.asksItself || context.isCleared
    ? runner.decide(context, context.step)
    : context.ask({ kind: 'confirm' });
}
