import type { Step, StepOf, StepType, Workflow } from '../../../../src/definition/workflow.ts';
import { findStep } from './edits.ts';

/** Each `id` is a name that an expression can use after "steps.". */
const BLANKS: { [Type in StepType]: Omit<StepOf<Type>, 'type'> } = {
  'get-data': { id: 'read', title: 'Read the record' },
  'load-related-record': { id: 'related', title: 'Load a related record', relation: '' },
  'update-data': { id: 'update', title: 'Update the record' },
  'trigger-action': { id: 'action', title: 'Run an action', action: '' },
  'mcp-server': { id: 'call', title: 'Call a tool', connector: '', tool: '' },
  guideline: { id: 'task', title: 'Follow the instructions' },
  condition: { id: 'decision', title: 'Decide', options: [{ answer: 'Yes' }, { answer: 'No' }] },
  escalation: { id: 'escalate', title: 'Hand over to an inbox', inbox: '' },
  'sub-workflow': { id: 'run', title: 'Run another workflow', workflow: '' },
  end: { id: 'end', title: 'Done' },
};

export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = stem + number;

  return name;
}

export function newStep(workflow: Workflow, type: StepType): Step {
  const id = freeName(BLANKS[type].id, (name) => findStep(workflow, name) !== undefined);

  return { ...BLANKS[type], type, id } as Step;
}
