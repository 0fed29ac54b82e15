import { checkName } from './checks/context.ts';
import type { Outline } from './checks/outline.ts';
import type { Finding } from './document/problem.ts';
import type { Step, Workflow } from './workflow.ts';

/** In an imported diagram, these are the names of its lanes. */
export function inboxesHandedTo({ steps }: Workflow): string[] {
  return [...new Set(steps.flatMap((step) => (step.type === 'escalation' ? step.inbox : [])))];
}

/** Each handover to one of these goes to its inbox instead. */
export function withInboxes(workflow: Workflow, inboxes: ReadonlyMap<string, string>): Workflow {
  const steps = workflow.steps.map((step) =>
    step.type === 'escalation' ? { ...step, inbox: inboxes.get(step.inbox) || step.inbox } : step,
  );

  return { ...workflow, steps };
}

/** An unknown inbox is reported at the first step that hands over to it. */
export function checkHandover(step: Step, { workflow, context }: Outline): Finding[] {
  if (step.type !== 'escalation') return [];

  const alike = workflow.steps.filter((each) => each.type === 'escalation' && each.inbox === step.inbox);
  const extent = alike.length > 1 ? ` ${alike.length} steps hand over to it.` : '';
  const findings = alike[0] === step ? checkName('inbox', step.inbox, context.inboxes, ['inbox']) : [];

  return findings.map((finding) => ({ ...finding, message: finding.message + extent }));
}
