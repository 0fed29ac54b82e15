import { setTimeout as sleep } from 'node:timers/promises';
import { type SealCheck, verifyLog } from '../../audit/verify.ts';
import type { Core } from '../../core.ts';
import type { Handlers } from '../handler.ts';
import { isoTime } from '../views/page.ts';

const PATIENCE_MS = 2000;
/** Verifying reads the whole log, so it gets at most a twentieth of the process's time. */
const REST_FACTOR = 20;

interface Check {
  startedAt: number;
  verdict: Promise<SealCheck>;
  staleAt: number;
}

const checks = new WeakMap<Core, Check>();

function currentCheck(core: Core): Check {
  const known = checks.get(core);
  if (known && core.now() < known.staleAt) return known;

  const startedAt = core.now();
  const verdict = verifyLog(core).finally(() => {
    check.staleAt = core.now() + (core.now() - startedAt) * REST_FACTOR;
  });
  const check = { startedAt, verdict, staleAt: Number.POSITIVE_INFINITY };
  checks.set(core, check);

  return check;
}

export const auditStatusHandlers: Handlers<'getAuditStatus'> = {
  async getAuditStatus({ core }) {
    const { verdict, startedAt } = currentCheck(core);
    const found = await Promise.race([verdict, sleep(PATIENCE_MS, undefined, { ref: false })]);
    if (!found) return { state: 'checking' };

    return {
      ...found,
      state: found.problem === undefined ? 'verified' : 'broken',
      checkedAt: isoTime(startedAt),
    };
  },
};
