import { readFormAs } from '../../forms/read.ts';
import { findPublished } from '../../publishing/published.ts';
import { admitRecord, assertTriggerOpen, assertWellConfigured } from '../../runs/admission.ts';
import { assertNoActiveRun, type TriggerRequest } from '../../runs/trigger.ts';
import { type Preview, preview } from '../../runtime/preview.ts';
import type { Request } from '../handler.ts';

/** A preview is refused for the same workflows and records as the trigger that it stands for. */
export async function previewTrigger({ core, actor }: Request, request: TriggerRequest): Promise<Preview> {
  const published = await findPublished(core, request.workflowId);
  assertTriggerOpen(published, actor.user, request.type);

  const { plan } = published;
  assertWellConfigured(core, plan);
  const inputs = await readFormAs(core, { user: actor.user }, plan.workflow.inputs, request.inputs);

  const recordId = await admitRecord(core, actor, plan, request.recordId);
  await assertNoActiveRun(core, actor, {
    workflowId: plan.workflowId,
    collection: plan.workflow.collection,
    recordId,
  });

  return preview(core, actor, plan, recordId, inputs);
}
