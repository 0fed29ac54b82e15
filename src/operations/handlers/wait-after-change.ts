import { waitWhileRunning } from '../../runs/wait.ts';
import type { Run } from '../../store/runs.ts';
import type { Request } from '../handler.ts';

/** The change is committed by now, so a failure of the wait must not look like a failure of the change. */
export function waitAfterChange<Open extends { run: Run }>(
  { core, signal }: Request,
  open: Open,
  seconds: number,
): Promise<Open> {
  return waitWhileRunning(core, open, { seconds, signal }).catch((err: unknown) => {
    core.log.warn({ err, runId: open.run.id }, 'A waiting call could not read its run again');

    return open;
  });
}
