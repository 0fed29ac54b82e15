import type { Actor } from '../../access/actor.ts';
import { grantsOf, own } from '../../access/grants.ts';
import { sightOf } from '../../access/sight.ts';
import type { Parts } from '../../core.ts';
import type { Impersonate, Writer } from '../../data/records.ts';

/** Who sets up the rows of a case, and looks at them afterwards. */
export type Stagehand = (impersonate: Impersonate) => Writer;

/** A test file is the project owner's: it passes every grant, and reaches hidden fields. */
export const AS_OWNER: Stagehand = (impersonate) =>
  impersonate({ can: () => true, scope: () => undefined }, { seesHidden: true });

/**
 * Sees what the caller sees, and may set that up. A role with a scope may set up only what it could write in a
 * workflow, since one row can bring another into the scope.
 */
export function asCaller(
  { settings, now }: Parts<'settings' | 'now'>,
  actor: Pick<Actor, 'user' | 'channel'>,
): Stagehand {
  const grants = grantsOf(settings, actor.user, 'workflow', now());
  const rules = Object.values(own(settings.roles, actor.user.role)?.collections ?? {});
  const hasScope = rules.some(({ scope }) => scope);
  const { isLimited, maskOf } = sightOf(settings, actor);

  return (impersonate) =>
    impersonate({
      ...grants,
      can: (collection, permission) => grants.can(collection, hasScope ? permission : 'read'),
      maskOf: isLimited ? maskOf : undefined,
    });
}
