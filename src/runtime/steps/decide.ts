import type { Decision, StepContext } from '../step-context.ts';
import { condition } from './condition.ts';
import { getData } from './get-data.ts';
import { guideline } from './guideline.ts';
import { loadRelatedRecord } from './load-related-record.ts';
import { mcpServer } from './mcp-server.ts';
import { triggerAction } from './trigger-action.ts';
import { updateData } from './update-data.ts';

export async function decide(context: StepContext): Promise<Decision> {
  const { step } = context;

  switch (step.type) {
    case 'get-data':
      return getData(context, step);
    case 'load-related-record':
      return loadRelatedRecord(context, step);
    case 'update-data':
      return updateData(context, step);
    case 'trigger-action':
      return triggerAction(context, step);
    case 'mcp-server':
      return mcpServer(context, step);
    case 'guideline':
      return guideline(context, step);
    case 'condition':
      return condition(context, step);
    case 'escalation':
      return context.answer ? { kind: 'done' } : context.ask({ kind: 'escalation' });
    case 'sub-workflow':
      return context.isCleared
        ? { kind: 'done', data: { record: context.target } }
        : context.ask({ kind: 'confirm' });
    case 'end': {
      const output = step.output === undefined ? undefined : await context.render(step.output);
      const isInSubWorkflow = context.entry.frame !== undefined;

      return {
        kind: 'done',
        data: isInSubWorkflow ? { result: { values: { output: output ?? null } } } : { output },
      };
    }
  }
}
