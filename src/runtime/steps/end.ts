import type { StepOf } from '../../definition/workflow.ts';
import { stands } from '../../machine/run.ts';
import type { Runner } from './runner.ts';

export const end: Runner<StepOf<'end'>> = {
  asksItself: true,
  onlyReads: true,
  async decide(context, step) {
    if (context.needsOtherPerson && !context.answer) return context.ask({ kind: 'confirm' });

    const output = step.output === undefined ? undefined : await context.render(step.output);
    if (context.entry.frame === undefined) return { kind: 'done', data: { output } };

    // Which end it came to is part of what a sub-workflow gives.
    for (const entry of context.entriesAt(context.situation.index.inFrame(context.entry.frame))) {
      const { basis, asOf } = context.dataOf(entry);
      if (entry.context.option === undefined || !stands(entry) || output === undefined) continue;

      context.restOn(context.expected(basis, { ...entry, asOf }));
    }

    return { kind: 'done', data: { result: { values: { output: output ?? null } } } };
  },
};
