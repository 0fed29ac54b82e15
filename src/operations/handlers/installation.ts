import { inboxesOf } from '../../config/settings.ts';
import { isAlive, listRuntimes, type RuntimeReport } from '../../store/runtimes.ts';
import type * as declared from '../declared/installation.ts';
import type { Handlers } from '../handler.ts';
import { isoTime } from '../views/page.ts';

function healthOf(runtime: RuntimeReport, now: number): 'alive' | 'silent' | 'stopped' {
  if (runtime.stoppedAt !== null) return 'stopped';

  return isAlive(runtime, now) ? 'alive' : 'silent';
}

function named<Item extends object>(byName: Record<string, Item>): (Item & { name: string })[] {
  return Object.entries(byName).map(([name, item]) => ({ ...item, name }));
}

export const installationHandlers: Handlers<keyof typeof declared> = {
  async listRuntimes({ core }) {
    const items = (await listRuntimes(core.store)).map((runtime) => ({
      ...runtime.capabilities,
      id: runtime.id,
      health: healthOf(runtime, core.now()),
      startedAt: isoTime(runtime.startedAt),
      seenAt: isoTime(runtime.seenAt),
    }));

    return { items, nextCursor: null };
  },

  getRolesAndTeams: async ({ core: { settings } }) => ({
    roles: named(settings.roles).map(({ name, collections, actions }) => ({
      name,
      collections: named(collections),
      actions: named(actions),
    })),
    teams: named(settings.teams),
  }),

  getTriggerPrerequisites: async ({ core }) => ({
    inboxes: inboxesOf(core.settings),
    hasRuntime: (await listRuntimes(core.store)).length > 0,
  }),
};
