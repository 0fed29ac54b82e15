import { isFile } from '../../definition/file.ts';
import type { Values } from '../../definition/value.ts';
import type { Write } from '../../definition/writes.ts';
import type { Intent } from '../../machine/intent.ts';
import { cursorsOf, type Entry, hasEnded } from '../../machine/run.ts';
import { type OpenRun, questionOf } from '../../runs/open-run.ts';

export const DOINGS = ['approvals', 'writes', 'calls'] as const;

export type Doings = Record<(typeof DOINGS)[number], Values[]>;

function asInAFile(write: Write): object {
  return {
    [write.kind]: write.collection,
    id: write.kind === 'create' ? undefined : write.id,
    set: write.kind === 'delete' || Object.keys(write.values).length === 0 ? undefined : write.values,
    increment: write.kind === 'update' ? write.increments : undefined,
  };
}

/** What a run has asked approval for, written and called. What it waits to do counts as well. */
export function doingsOf(open: OpenRun): Doings {
  const { run, data } = open;
  const waiting = hasEnded(run) ? [] : cursorsOf(run);

  function intentAt(entry: Entry): Intent | undefined {
    const { performed, intent } = data.steps[entry.stepIndex] ?? {};
    if (performed) return intent;

    return waiting.includes(entry) ? questionOf(open, entry)?.proposal : undefined;
  }

  const intents = run.history.map((entry) => ({ step: entry.stepName, intent: intentAt(entry) }));
  const doings = {
    approvals: run.history
      .filter(({ cancelled }) => !cancelled)
      .flatMap(({ stepName: step, stepIndex }) => {
        const { quorum } = data.steps[stepIndex]?.question ?? {};

        return quorum ? { step, ...quorum } : [];
      }),
    writes: intents.flatMap(({ intent }) => (intent?.type === 'change' ? intent.writes.map(asInAFile) : [])),
    calls: intents.flatMap(({ step, intent }) =>
      intent?.type === 'call' ? { step, to: intent.connector ?? intent.name, sends: intent.values } : [],
    ),
  };

  return JSON.parse(JSON.stringify(doings, (_, value) => (isFile(value) ? value.name : value)));
}
