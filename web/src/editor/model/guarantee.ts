import type { Output } from '../../../../src/client/index.ts';
import type { Step } from '../../../../src/definition/workflow.ts';

export type EditorContext = Output<'getEditorContext'>;

export const GUARANTEES = {
  once: {
    tone: 'good',
    name: 'Exactly once',
    text: 'The write commits with a receipt, so a crash neither loses nor repeats it.',
  },
  repeated: {
    tone: 'accent',
    name: 'Safe to repeat',
    text: 'It is marked idempotent, so after a crash it is simply done again.',
  },
  unknown: {
    tone: 'warn',
    name: 'At most once',
    text: 'After a crash it is not repeated: the run stops with "outcome unknown" for a person to check.',
  },
} as const;

export type Guarantee = keyof typeof GUARANTEES;

/** None for a step that writes nothing. */
export function guaranteeOf(
  step: Step,
  collection: string | undefined,
  context: EditorContext,
): Guarantee | undefined {
  if (step.type === 'update-data') return context.hasReceipts ? 'once' : 'unknown';
  if (step.type === 'mcp-server') return step.idempotent ? 'repeated' : 'unknown';
  if (step.type !== 'trigger-action') return undefined;

  const action = context.actions.find((each) => each.name === step.action && each.collection === collection);

  return action?.idempotent ? 'repeated' : 'unknown';
}
