import { kindOf } from '../../../../src/definition/kinds/all.ts';
import type { Step, StepType, Workflow } from '../../../../src/definition/workflow.ts';
import { findStep } from './edits.ts';

export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = stem + number;

  return name;
}

export function newStep(workflow: Workflow, type: StepType): Step {
  const { blank } = kindOf({ type });
  const id = freeName(blank.id, (name) => findStep(workflow, name) !== undefined);

  return { ...blank, type, id } as Step;
}
