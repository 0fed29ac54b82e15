import type { CallIntent } from '../../machine/intent.ts';
import type { Decision } from '../decision.ts';
import type { StepContext } from '../step-context.ts';

/** For a call that leaves nothing open: it is made as it was confirmed, or put to a person, or made unasked. */
export async function proposeCall(
  context: StepContext,
  describe: () => Promise<Omit<CallIntent, 'type' | 'record'>>,
): Promise<Decision> {
  const approved = context.question?.proposal;
  if (approved) return { kind: 'effect', intent: approved };

  const intent = { type: 'call' as const, record: context.subject, ...(await describe()) };

  return context.isCleared ? { kind: 'effect', intent } : context.ask({ kind: 'confirm', proposal: intent });
}
