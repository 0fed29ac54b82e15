import type { StepOf } from '../../definition/workflow.ts';
import { recordsAlong } from '../../definition/writes.ts';
import type { ChangeIntent } from '../../machine/intent.ts';
import { createdFacts } from '../results.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';
import { resolveWrites } from './writes.ts';

export const change: Runner<StepOf<'change'>> = {
  asksItself: true,
  async decide(context, step) {
    const approved = context.question?.proposal;
    if (approved) return { kind: 'effect', intent: approved };

    const intent = await propose(context, step);

    return context.isCleared
      ? { kind: 'effect', intent }
      : context.ask({ kind: 'confirm', proposal: intent });
  },
};

async function propose(context: StepContext, step: StepOf<'change'>): Promise<ChangeIntent> {
  const { writes, changes, selections } = await resolveWrites(context, step.writes);
  context.drawOn(writes.flatMap((write) => (write.kind === 'create' ? [] : write)));
  context.drawOn(recordsAlong(changes));

  return { type: 'change', writes, changes, selections, result: createdFacts(context.records, writes) };
}
