import type { Finding } from '../document/problem.ts';
import { exitsOf, nextStepId } from '../graph.ts';
import { contentsOf } from '../step-contents.ts';
import type { Step } from '../workflow.ts';
import { checkName } from './context.ts';
import type { Outline } from './outline.ts';

/** Repeated ids and links to nowhere. Until these are mended, the graph's shape means little. */
export function checkLinks(step: Step, outline: Outline): Finding[] {
  const findings = contentsOf(step, 'link').flatMap(({ value, path }) =>
    outline.steps.has(String(value)) ? [] : checkName('step', String(value), outline.stepIds, path),
  );

  if (outline.steps.get(step.id) !== step) {
    findings.push({
      path: ['id'],
      message: `Two steps have the id "${step.id}".`,
      suggestion: 'Give each step an id of its own.',
    });
  }

  return findings;
}

function runsOffTheEnd(step: Step, { workflow }: Outline): boolean {
  return exitsOf(step).some(({ answer }) => nextStepId(workflow, step, answer) === undefined);
}

/** True for one step of each loop that nothing leaves: the first in the file. */
function opensEndlessLoop(step: Step, outline: Outline): boolean {
  const later = outline.after(step);
  if (outline.workflow.steps.find((each) => later.has(each)) !== step) return false;

  return [...later].every((each) => outline.after(each).has(step) && !runsOffTheEnd(each, outline));
}

/** A step that only unreached ones lead to is mended with them. Of a loop, the first in the file stands for all. */
function opensUnreachedPart(step: Step, outline: Outline): boolean {
  const { steps } = outline.workflow;

  return steps.every(
    (other) =>
      other === step ||
      !outline.after(other).has(step) ||
      (outline.after(step).has(other) && steps.indexOf(step) < steps.indexOf(other)),
  );
}

export function checkFlow(step: Step, outline: Outline): Finding[] {
  const [first = step] = outline.workflow.steps;
  const finding = (message: string, suggestion: string): Finding[] => [{ path: [], message, suggestion }];

  if (step !== first && !outline.after(first).has(step)) {
    // An import that could not link a step has said why.
    return opensUnreachedPart(step, outline) && !step.unresolved?.length
      ? finding(`No run can reach the step "${step.id}".`, 'Point a "next" at it, or remove it.')
      : [];
  }

  if (runsOffTheEnd(step, outline)) {
    return finding(
      `Nothing follows the step "${step.id}".`,
      'Add a step of type "end" below it, or a "next".',
    );
  }

  if (opensEndlessLoop(step, outline)) {
    return finding(
      `The step "${step.id}" is in a loop with no exit.`,
      'Add a condition with an option that leads to an "end".',
    );
  }

  return [];
}
