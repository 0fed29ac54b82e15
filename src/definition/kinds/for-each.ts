import type { z } from 'zod';
import { callableOn, checkChild, checkChildInputs, childInputs } from '../checks/child.ts';
import { named, namesOf } from '../checks/context.ts';
import type { Finding } from '../document/problem.ts';
import { suggestionFor } from '../suggest.ts';
import { name, stepId, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

const schema = stepSchemaOf('for-each', { in: stepId, workflow: name, ...childInputs.shape });

type ForEach = z.output<typeof schema>;

function collectionListed(step: ForEach, place: Place): string | undefined {
  return named(place.listings(), step.in)?.collection?.name;
}

function checkSource(step: ForEach, place: Place): Finding[] {
  const sources = namesOf(place.listings());
  if (sources.includes(step.in)) return [];

  const message = `"in" must name an earlier query step without "aggregate", and "${step.in}" is not one.`;

  return [{ path: ['in'], message, suggestion: suggestionFor(step.in, sources) }];
}

function checkWorkflowFits(step: ForEach, place: Place): Finding[] {
  const listed = collectionListed(step, place);

  return checkChild(step.workflow, place, (wanted) => {
    if (listed === undefined || listed === wanted) return undefined;

    return {
      message: `"${step.workflow}" runs on ${wanted || 'no record'}, but "${step.in}" finds records of ${listed}.`,
      suggestion: suggestionFor(step.workflow, callableOn(listed, place)),
    };
  });
}

export const forEach: StepKind<typeof schema> = {
  schema,
  name: 'For each',
  icon: 'repeat',
  brief: 'Runs a published workflow on each record of the query step named by in. steps.ID.outputs.',
  blank: { id: 'each', title: 'Run a workflow on each record', in: '', workflow: '' },
  keys: {
    in: {
      holds: 'earlier-step',
      isPublic: true,
      label: 'On each record of',
      input: { widget: 'choice', options: (_, place) => namesOf(place.listings()) },
    },
    workflow: {
      holds: 'plain',
      isPublic: true,
      label: 'Workflow to run',
      input: { widget: 'choice', options: (step, place) => callableOn(collectionListed(step, place), place) },
    },
    ...childInputs.keys,
  },
  mode: { default: 'auto' },
  wireType: 'sub-workflow',
  shape: 'call',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: ({ workflow }) => ({ workflow }),
  results: () => [{ name: 'outputs', type: 'Array' }],
  check: (step, place) => [
    ...checkSource(step, place),
    ...checkWorkflowFits(step, place),
    ...checkChildInputs(step, place),
  ],
};
