import { callableOn, checkChild, checkChildInputs, childInputs } from '../checks/child.ts';
import type { Finding } from '../document/problem.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

const schema = stepSchemaOf('sub-workflow', { workflow: name, ...childInputs.shape });

function collectionAt({ collection, hasRecord }: Place): string | undefined {
  return hasRecord ? collection?.name : '';
}

function misfitOf(
  child: string,
  wanted: string,
  given: string | undefined,
): Omit<Finding, 'path'> | undefined {
  if (given === undefined || given === wanted) return undefined;

  if (given === '') {
    return {
      message: `"${child}" runs on ${wanted}, and this workflow has no collection.`,
      suggestion: 'Find the records with a "query" step, and run it with "for-each".',
    };
  }

  return {
    message: `"${child}" runs on ${wanted || 'no record'}, but this step's record is in ${given}.`,
    suggestion: wanted
      ? `Load a record of ${wanted} first, and name that step with "on".`
      : `Give it "collection: ${given}".`,
  };
}

export const subWorkflow: StepKind<typeof schema> = {
  schema,
  name: 'Sub-workflow',
  icon: 'workflow',
  brief: 'Runs a published workflow on the same record. steps.ID.output.',
  blank: { id: 'run', title: 'Run another workflow', workflow: '' },
  keys: {
    workflow: {
      holds: 'plain',
      isPublic: true,
      label: 'Workflow to run',
      input: { widget: 'choice', options: (_, place) => callableOn(collectionAt(place), place) },
    },
    ...childInputs.keys,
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
  check: (step, place) => [
    ...checkChild(step.workflow, place, (wanted) => misfitOf(step.workflow, wanted, collectionAt(place))),
    ...checkChildInputs(step, place),
  ],
};
