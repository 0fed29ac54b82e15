import type { Outline } from '../../../../src/definition/checks/outline.ts';
import { kindOf } from '../../../../src/definition/kinds/all.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import type { Output } from '../../../../src/doors/client/index.ts';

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
export function guaranteeOf(step: Step, outline: Outline, context: EditorContext): Guarantee | undefined {
  const { effect } = kindOf(step);
  if (effect === 'none') return undefined;

  const guarantees = {
    'database-write': context.hasReceipts ? 'once' : 'unknown',
    'idempotent-call': 'repeated',
    call: 'unknown',
  } as const;

  return guarantees[effect(step, outline.placeOf(step))];
}
