import type { z } from 'zod';
import { edgesOf, modeOf, titleOf } from '../../definition/graph.ts';
import { kindOf } from '../../definition/kinds/all.ts';
import type { Step } from '../../definition/workflow.ts';
import { type Entry, type Plan, type Progress, planOf, stepOf } from '../../machine/run.ts';
import type { historyEntry } from '../declared/run-shapes.ts';

type HistoryEntry = z.input<typeof historyEntry>;

const EXECUTION_TYPES = {
  auto: 'fully-automated',
  confirm: 'automated-with-confirmation',
  manual: 'manual',
} as const;

function wireTypeOf(step: Step, entry: Entry): Pick<HistoryEntry['stepDefinition'], 'type' | 'taskType'> {
  const { wireType } = kindOf(step);
  if (wireType === 'task') return { type: 'task', taskType: step.type };
  if (wireType !== 'sub-workflow') return { type: wireType };

  return { type: entry.closesSubWorkflow ? 'close-sub-workflow' : 'start-sub-workflow' };
}

function contextOf({ context }: Entry, child: Plan | undefined): HistoryEntry['context'] {
  const { completedBy, answeredVia, declined, escalates, option, reason } = context;
  const escalationState = completedBy === undefined || declined ? 'escalating' : 'escalated';

  return {
    ...context,
    manuallyCompleted: completedBy !== undefined || undefined,
    answeredByAssistant: answeredVia?.channel === 'mcp' || undefined,
    selectedOption: option,
    escalationState: escalates && escalationState,
    awaitingInputReason: reason,
    childrenWorkflowId: child?.workflowId,
    subWorkflowVersion: child?.version,
  };
}

/** The step as its author described it. What they configured (`set`, `when`, arguments) is left out. */
export function historyEntryOf(plan: Plan, progress: Progress, entry: Entry): HistoryEntry {
  const step = stepOf(plan, progress, entry);
  const { stepName, stepIndex, done, revised, cancelled, originalStepIndex, context, closesSubWorkflow } =
    entry;
  const { workflow, children } = planOf(plan, progress, entry);
  const child = context.opensWorkflow || closesSubWorkflow ? children.get(stepName) : undefined;
  const outgoing = edgesOf(workflow, step)
    .filter(({ kind }) => kind === 'next' || kind === 'option')
    .map(({ to, answer }) => ({ stepId: to, buttonText: answer ?? 'Continue', answer }));

  return {
    stepName,
    stepIndex,
    done,
    isCardStep: kindOf(step).wireType !== 'sub-workflow',
    revised,
    cancelled,
    originalStepIndex,
    childrenWorkflowId: child?.workflowId,
    context: contextOf(entry, child),
    stepDefinition: {
      ...wireTypeOf(step, entry),
      title: titleOf(step),
      prompt: step.prompt,
      executionType: EXECUTION_TYPES[modeOf(step)],
      automaticCompletion: step.automaticCompletion ?? true,
      outgoing,
    },
  };
}
