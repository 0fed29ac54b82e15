import type { z } from 'zod';
import type { Core } from '../../core.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { definitionOf } from '../../definition/workflow.ts';
import { readFormAs } from '../../forms/read.ts';
import type { Plan } from '../../machine/run.ts';
import { VERSION } from '../../package.ts';
import { draftContext, finishedWorkflow } from '../../publishing/draft-checks.ts';
import { pinsOf } from '../../publishing/publish.ts';
import { admitRecord } from '../../runs/admission.ts';
import { tryOut } from '../../runtime/cases/try-out.ts';
import { type Preview, preview } from '../../runtime/preview.ts';
import type * as declared from '../declared/editor.ts';
import type { Request } from '../handler.ts';

const UNSAVED = 'unsaved';

export async function planOfDraft(core: Core, definition: Workflow): Promise<Plan> {
  const workflow = finishedWorkflow(definitionOf(definition), await draftContext(core, core.store));
  const children = new Map<string, Plan>();
  for (const pin of await pinsOf(core.store, UNSAVED, workflow))
    children.set(pin.stepId, await core.plans.of(pin));

  return { workflowId: UNSAVED, version: 0, workflow, writtenBy: VERSION, children };
}

export async function previewDraft(
  { core, actor }: Request,
  { definition, recordId, inputs, script }: z.output<typeof declared.previewDraft.input>,
): Promise<Preview> {
  const { user } = actor;
  const plan = await planOfDraft(core, definition);
  if (script) return tryOut(core, { plan, user, record: recordId, inputs, script });

  const values = await readFormAs(core, { user }, plan.workflow.inputs, inputs);

  return preview(core, actor, plan, await admitRecord(core, actor, plan, recordId), values);
}
