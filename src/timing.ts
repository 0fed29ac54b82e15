import { LEASE_MS } from './store/runtimes.ts';

/** The real waits that tests shorten. No setting changes them. */
export interface Timing {
  /** How often a runtime reports itself alive, and looks for runs that nobody works on. */
  heartbeatMs: number;
  /** How long a runtime may be silent before its runs are given to others. */
  leaseMs: number;
  /** Between two posts to one address. Slack takes one a second. */
  postGapMs: number;
  /** How long notices to one person or channel are gathered after one has been sent. */
  gatherMs: number;
  /** How long a server that has drained leaves its connections open. */
  hangUpAfterMs: number;
}

export const TIMING: Timing = {
  heartbeatMs: 1000,
  leaseMs: LEASE_MS,
  postGapMs: 1000,
  gatherMs: 10_000,
  hangUpAfterMs: 5000,
};
