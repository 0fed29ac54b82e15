import type { Output } from '../../../../src/doors/client/index.ts';

export type Preview = Output<'previewDraft'>;

/** Leaves out what happens inside a sub-workflow, whose steps may have the same ids as the workflow's own. */
export function ownStepsOf({ steps }: Preview): Preview['steps'] {
  const own: Preview['steps'] = [];
  const open: string[] = [];

  for (const step of steps) {
    if (open.length === 0) own.push(step);
    if (step.type !== 'sub-workflow') continue;

    if (open.at(-1) === step.stepName) open.pop();
    else open.push(step.stepName);
  }

  return own;
}
