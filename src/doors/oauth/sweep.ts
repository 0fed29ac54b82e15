import type { Chore } from '../../runtime/chores/chores.ts';
import { deleteExpiredArtifacts } from '../../store/oauth-artifacts.ts';

/** Removes stale registrations, and codes and tokens that have expired. */
export const OAUTH_CHORE: Chore = {
  name: 'oauth',
  everyMs: 3_600_000,
  perform: (core) => core.store.transaction((transaction) => deleteExpiredArtifacts(transaction, core.now())),
};
