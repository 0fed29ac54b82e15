import type { Actor } from '../../access/actor.ts';
import { guardedIn, NO_ROLE } from '../../access/sight.ts';
import type { Core } from '../../core.ts';
import { parseDate } from '../../definition/date.ts';
import { fieldKey, MASK } from '../../definition/masks/mask.ts';
import { namesIn } from '../../definition/renames/names.ts';
import { ANY, type KeptList, type SavedCase } from '../../definition/test-case.ts';
import type { Values } from '../../definition/value.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { rowKeyOf, UNNAMED_ROWS } from '../../machine/readings.ts';
import type { Plan } from '../../machine/run.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, recordsOf } from '../../runs/open-run.ts';
import { doingsOf } from './doings.ts';
import { changesIn, endingOf, outputOf, pathOf } from './expectations.ts';
import { give } from './given.ts';
import { listsReadBy } from './kept-lists.ts';
import { type CaseResult, runCase } from './run-case.ts';
import { inSandbox, type Sandbox } from './sandbox.ts';
import { asCaller } from './stagehand.ts';

const MAX_KEPT_ROWS = 200;

function rowsReadBy(open: OpenRun, lists: KeptList[]): RecordRef[] {
  const rows = [
    ...recordsOf(open.run),
    ...Object.values(open.data.steps).flatMap(({ sources = [] }) => sources),
    ...lists.flatMap(({ collection, ids }) => ids.map((id) => ({ collection, id }))),
  ].filter(({ id }) => id !== UNNAMED_ROWS);

  return [...new Map(rows.map((row) => [rowKeyOf(row), row])).values()].slice(0, MAX_KEPT_ROWS);
}

/** With the fields that can be put back, and that nobody is kept from. */
async function valuesOf({ core, rows }: Sandbox, refs: RecordRef[]): Promise<SavedCase['given']> {
  const guarded = guardedIn(core.settings);
  const given: Record<string, Record<string, Values>> = {};

  for (const { collection, id } of refs) {
    const row = await rows.get(collection, id);
    if (!row) continue;

    const fields = core.database.catalog().collections.get(collection)?.fields ?? [];
    const kept = fields.filter(
      ({ name, type, isPrimaryKey, isReadOnly }) =>
        name in row.values &&
        !isPrimaryKey &&
        !isReadOnly &&
        type !== 'Binary' &&
        !guarded.has(fieldKey(collection, name)),
    );
    const values = Object.fromEntries(kept.map(({ name }) => [name, row.values[name] ?? null]));
    given[collection] = { ...given[collection], [id]: values };
  }

  return given;
}

/** A masked value is not kept, and a new row has another id next time. */
function expectationsOf({ settings }: Core, open: OpenRun): SavedCase['expect'] {
  const seen = maskedRun(settings, NO_ROLE, open);
  const newIds = changesIn(open).flatMap(({ before, recordId }) => (before ? [] : (recordId ?? [])));
  const { approvals, ...effects } = doingsOf(seen);

  function withoutUnknowns(key: string, value: unknown): unknown {
    if (typeof value === 'object' || key === 'step') return value;

    const words = String(value).split(/[^\w.-]|\.(?!\d)/);

    return String(value).includes(MASK) || newIds.some((id) => words.includes(id)) ? ANY : value;
  }

  return {
    status: endingOf(open),
    path: pathOf(open),
    approvals,
    ...JSON.parse(JSON.stringify({ ...effects, output: outputOf(seen) ?? null }, withoutUnknowns)),
  };
}

/** One run of the walk. If it fits, `recorded` has the rows that it reads, and expects all that comes of it. */
export async function recordCase(
  core: Core,
  actor: Actor,
  plan: Plan,
  walk: SavedCase,
): Promise<CaseResult & { recorded?: SavedCase }> {
  const pinned = { ...walk, now: walk.now ?? new Date(core.now()).toISOString() };
  const stagehand = asCaller(core, actor);
  const result = await runCase(core, plan, actor.user, pinned, stagehand);
  const { open, misfit } = result;
  if (misfit || !open) return result;

  return inSandbox(core, parseDate(pinned.now)?.getTime() ?? core.now(), stagehand, async (sandbox) => {
    await give(sandbox.rows, walk.given);
    const asKept = ({ ids: _ids, ...query }: KeptList): KeptList | undefined =>
      walk.lists?.find(({ ids: _kept, ...kept }) => JSON.stringify(kept) === JSON.stringify(query));
    const lists = (await listsReadBy(sandbox, open)).map((list) => asKept(list) ?? list);
    const given = await valuesOf(sandbox, rowsReadBy(open, lists));

    const recorded = {
      ...pinned,
      given: { ...walk.given, ...given },
      lists,
      names: namesIn(plan.workflow),
      expect: expectationsOf(core, open),
    };

    return { ...result, recorded };
  });
}
