import type { z } from 'zod';
import { checkName, named, namesOf } from '../checks/context.ts';
import type { Finding } from '../document/problem.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

const schema = stepSchemaOf('sub-workflow', { workflow: name });

function callableAt({ context, collection, workflowName }: Place): string[] {
  return namesOf(
    context.workflows.filter((each) => each.collection === collection?.name && each.name !== workflowName),
  );
}

function checkChild(step: z.output<typeof schema>, { context, collection, workflowName }: Place): Finding[] {
  const path = ['workflow'];

  if (step.workflow === workflowName) {
    return [{ path, message: 'A workflow cannot run itself.', suggestion: 'Loop back with "next" instead.' }];
  }

  const child = named(context.workflows, step.workflow);
  if (!child) return checkName('workflow', step.workflow, namesOf(context.workflows), path);
  if (!collection || collection.name === child.collection) return [];

  return [
    {
      path,
      message: `"${child.name}" runs on ${child.collection}, but this step's record is in ${collection.name}.`,
      suggestion: `Load a record of ${child.collection} first, and name that step with "on".`,
    },
  ];
}

export const subWorkflow: StepKind<typeof schema> = {
  schema,
  name: 'Sub-workflow',
  icon: 'workflow',
  blank: { id: 'run', title: 'Run another workflow', workflow: '' },
  keys: {
    workflow: {
      holds: 'plain',
      isPublic: true,
      label: 'Workflow to run',
      input: { widget: 'choice', options: (_, place) => callableAt(place) },
    },
  },
  mode: { default: 'auto' },
  wireType: 'sub-workflow',
  shape: 'call',
  usesRecord: true,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: ({ workflow }) => ({ workflow }),
  results: () => [{ name: 'output' }],
  check: checkChild,
};
