import { useMemo } from 'react';
import { asideOf } from '../../../../src/definition/asides.ts';
import { branchesOf } from '../../../../src/definition/graph.ts';
import { type Layout, layoutWorkflow } from '../../../../src/definition/layout.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';

export const CARD_SIZE = { width: 232, height: 54 };

function skeletonOf({ steps }: Workflow): object {
  return {
    steps: steps.map((step) => {
      const { id, type, next, onDecline, onOverdue, onError } = step;
      const options = 'options' in step ? step.options : [];

      return {
        ...{ id, type, next, onDecline, onOverdue, onError, branches: branchesOf(step) },
        require: { otherwise: asideOf(step, 'refusal') },
        options: options.map((option, index) => ({ answer: String(index), next: option.next })),
      };
    }),
  };
}

/** Computed again only when a step or a link changes, never for typing. A route's `answer` is its option's position. */
export function useLayout(workflow: Workflow): Layout {
  const skeleton = JSON.stringify(skeletonOf(workflow));

  return useMemo(
    () => layoutWorkflow(JSON.parse(skeleton), { direction: 'TB', sizeOf: () => CARD_SIZE }),
    [skeleton],
  );
}
