import type { Outline } from '../../../src/definition/checks/outline.ts';
import type { Workflow } from '../../../src/definition/workflow.ts';
import type { Output } from '../../../src/doors/client/index.ts';
import type { EditorContext } from './model/guarantee.ts';

export type Draft = Output<'getDraft'>;

/** What every part of the editor works on. */
export interface Editing {
  workflow: Workflow;
  context: EditorContext;
  outline: Outline;
  isReadOnly: boolean;
  change(workflow: Workflow): void;
}
