import type { z } from 'zod';
import { grantsOf, own } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import type { User } from '../../store/users.ts';
import type { permissions } from '../declared/records.ts';

const PERMISSIONS = ['read', 'create', 'update', 'delete', 'propose'] as const;

/** What the user's role may do with a collection outside a workflow. */
export function reachOf(
  core: Parts<'settings' | 'now'>,
  user: User,
  collection: string,
): { can: z.input<typeof permissions>; segments: string[] } {
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return {
    can: PERMISSIONS.filter((permission) => grants.can(collection, permission)),
    segments: Object.keys(own(core.settings.collections, collection)?.segments ?? {}),
  };
}
