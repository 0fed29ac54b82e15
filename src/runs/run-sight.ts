import { guardedIn, NO_ROLE, type Onlooker, sightOf, sightsOfRole } from '../access/sight.ts';
import type { Settings } from '../config/settings.ts';
import { type Flow, flowOf, sightWithin, stepFlowsOf } from '../definition/masks/flow.ts';
import { concealsAny, type FieldRef, fieldKey, type Sight } from '../definition/masks/mask.ts';
import type { StepFlow } from '../definition/masks/step-flow.ts';
import type { Workflow } from '../definition/workflow.ts';
import { type Entry, type Plan, type Progress, planOf } from '../machine/run.ts';
import type { RunData } from '../machine/step-data.ts';

/** What one person or assistant is kept from within one run. */
export interface RunSight {
  sight: Sight;
  /** Nothing, if they are kept from no field at all. */
  flowAt(entry: Entry): StepFlow | undefined;
  flowIn(workflow: Workflow, stepId: string): StepFlow | undefined;
  /** Whether any step computes with a value that they are kept from. */
  isAffected: boolean;
}

const known = new WeakMap<Plan, { guarded: unknown; flows: Map<string, Flow> }>();

function quotesIn({ steps }: RunData): [action: string, field: FieldRef][] {
  return Object.values(steps).flatMap(({ intent, result }) =>
    intent?.type === 'call' && result?.quotes
      ? result.quotes.map(({ collection, field }): [string, FieldRef] => [intent.name, { collection, field }])
      : [],
  );
}

/** Without the run's data, an action may have given back any guarded value. */
function flowOfRun(settings: Settings, plan: Plan, data: RunData | undefined): Flow {
  const guarded = guardedIn(settings);
  const quotes = guarded.size === 0 ? [] : data && quotesIn(data);
  const key = quotes ? [...new Set(quotes.map((quote) => JSON.stringify(quote)))].sort().join() : '*';
  const earlier = known.get(plan);
  const flows = earlier?.guarded === guarded ? earlier.flows : new Map<string, Flow>();
  const flow =
    flows.get(key) ??
    flowOf(plan, {
      collections: settings.whatExists?.().catalog.collections ?? new Map(),
      reachesModel: (field) =>
        Object.keys(settings.roles).some(
          (role) => !concealsAny(sightsOfRole(settings, role).assistant, [field]),
        ),
      quotedBy: (action) =>
        quotes?.flatMap(([name, field]) => (name === action ? field : [])) ?? [...guarded.values()],
    });
  known.set(plan, { guarded, flows: flows.set(key, flow) });

  return flow;
}

export function runSightOf(
  settings: Settings,
  onlooker: Onlooker,
  { plan, run, data }: { plan: Plan; run: Progress; data?: RunData },
): RunSight {
  const own = sightOf(settings, onlooker);
  if (!own.isLimited)
    return { sight: own, flowAt: () => undefined, flowIn: () => undefined, isAffected: false };

  const flow = flowOfRun(settings, plan, data);
  const sight = sightWithin(flow, own);
  const flowIn: RunSight['flowIn'] = (workflow, stepId) => flow.steps.get(workflow)?.get(stepId);

  return {
    sight,
    flowAt: (entry) => flowIn(planOf(plan, run, entry).workflow, entry.stepName),
    flowIn,
    get isAffected() {
      return stepFlowsOf(flow).some(({ drawn }) => concealsAny(sight, drawn));
    },
  };
}

/** Whether the step reads or writes a value that somebody may not see. */
export function handlesGuarded(
  settings: Settings,
  open: { plan: Plan; run: Progress; data: RunData },
  entry: Entry,
): boolean {
  const guarded = guardedIn(settings);
  if (guarded.size === 0) return false;

  const { sight, flowAt } = runSightOf(settings, NO_ROLE, open);
  const { drawn = [], written = [] } = flowAt(entry) ?? {};
  const fields = [...drawn, ...written];

  return (
    concealsAny(sight, fields) ||
    fields.some(({ collection, field }) => guarded.has(fieldKey(collection, field)))
  );
}
