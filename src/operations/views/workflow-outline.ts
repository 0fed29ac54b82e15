import type { z } from 'zod';
import type { Role } from '../../config/settings.ts';
import { childOf, edgesOf, hasEffect, modeOf, titleOf } from '../../definition/graph.ts';
import { kindOf } from '../../definition/kinds/all.ts';
import type { Step, Workflow } from '../../definition/workflow.ts';
import type { outlinedStep } from '../declared/workflow-outline.ts';

function approversOf({ inbox, count = 1, roles }: NonNullable<Step['approval']>): string | undefined {
  if (count === 0) return undefined;

  const many =
    typeof count === 'number'
      ? count
      : 'how many depends on the record and the inputs, and may be 0 (previewWorkflow tells)';

  return `Approvers in the inbox "${inbox}"${roles ? `, with the role ${roles.join(' or ')}` : ''}: ${many}. Never the starter.`;
}

function whoIsNeeded(step: Step): string | undefined {
  if (step.type === 'end') return undefined;
  if (step.approval) return approversOf(step.approval);
  if (step.otherPerson) return 'A person other than the starter.';
  if (step.type === 'escalation') return `A person in the inbox "${step.inbox}".`;
  if (modeOf(step) === 'auto') return undefined;

  return step.assistantMayAnswer ? 'A person, or the assistant that started the run.' : 'A person.';
}

type RuleOf = (action: string) => Role['actions'][string];

function approvalOfAction(step: Step, ruleOf: RuleOf): string | undefined {
  const { action } = kindOf(step).needs(step);
  const required = action !== undefined && ruleOf(action).requireApproval;
  if (!required) return undefined;

  return `Someone who may approve the action${required === true ? '' : ', for some records'}.`;
}

function effectOf(step: Step): z.input<typeof outlinedStep>['effect'] {
  if (!hasEffect(step)) return undefined;

  return step.type === 'change' || step.type === 'update-data' ? 'changes records' : 'acts outside';
}

/** No value, rule, prompt or address that the workflow is configured with. */
export function outlinedStepsOf(workflow: Workflow, ruleOf: RuleOf): z.input<typeof outlinedStep>[] {
  return workflow.steps.map((step) => ({
    id: step.id,
    title: titleOf(step),
    type: step.type,
    effect: effectOf(step),
    runsWorkflow: childOf(step),
    needs: [whoIsNeeded(step), approvalOfAction(step, ruleOf)].filter(Boolean).join(' ') || undefined,
    branches: edgesOf(workflow, step),
  }));
}
