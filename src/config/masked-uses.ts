import type { Catalog } from '../definition/catalog.ts';
import type { Finding } from '../definition/check.ts';
import { type Flow, flowOf, type Nest } from '../definition/masks/flow.ts';
import { distinctFields, fieldKey, fullName } from '../definition/masks/mask.ts';
import { fieldsOf, type Origin } from '../definition/masks/origin.ts';
import type { Step, Workflow } from '../definition/workflow.ts';
import { masksIn, spread } from './concealed.ts';
import type { Settings } from './settings.ts';

function nestOf(workflow: Workflow, all: Workflow[], around: Workflow[] = []): Nest {
  const children = workflow.steps.flatMap((step): [string, Nest][] => {
    const child = 'workflow' in step ? all.find(({ name }) => name === step.workflow) : undefined;

    return child && !around.includes(child) ? [[step.id, nestOf(child, all, [...around, workflow])]] : [];
  });

  return { workflow, children: new Map(children) };
}

function receiverOf(step: Step): string {
  if (step.type === 'trigger-action') return `to the action "${step.action}"`;

  return 'connector' in step ? `to the connector "${step.connector}"` : 'by email';
}

/** Where a workflow takes a masked value beyond the reach of its mask. Its expressions must have passed their checks. */
export function maskedUsesIn(
  workflow: Workflow,
  all: Workflow[],
  settings: Settings,
  catalog: Catalog,
): Finding[] {
  const masks = spread(settings, catalog, masksIn(settings));
  if (masks.size === 0) return [];

  const context = { collections: catalog.collections, reachesModel: () => false, quotedBy: () => [] };
  const flow: Flow = flowOf(nestOf(workflow, all), context);
  const maskedIn = (origin: Origin): string[] =>
    distinctFields(fieldsOf(origin))
      .filter(({ collection, field }) => masks.has(fieldKey(collection, field)))
      .map(fullName);

  return workflow.steps.flatMap((step, index) => {
    const { written = [], sent } = flow.steps.get(workflow)?.get(step.id) ?? {};
    const leaving = sent ? maskedIn(sent) : [];
    const copies = written.flatMap((writing) => {
      const sources = maskedIn(writing.origin).filter((name) => name !== fullName(writing));

      return sources.length === 0
        ? []
        : {
            path: writing.path,
            message: `It copies the masked ${sources.join(', ')} into ${fullName(writing)}.`,
          };
    });
    const calls =
      leaving.length === 0
        ? []
        : [{ path: [], message: `It sends the masked ${leaving.join(', ')} ${receiverOf(step)}.` }];

    return [...copies, ...calls].map(({ path, message }) => ({
      path: ['steps', index, ...path],
      stepId: step.id,
      severity: 'warning' as const,
      message,
    }));
  });
}
