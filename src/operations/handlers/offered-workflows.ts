import { actionRuleOf } from '../../access/action-rules.ts';
import { recordsFor } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import type { Plan } from '../../machine/run.ts';
import { findPublished, isForTeamOf, listPublished } from '../../publishing/published.ts';
import { assertTriggerOpen, mayReadCollection } from '../../runs/admission.ts';
import { missingGrantIn, whyNotStart } from '../../runs/obstacles.ts';
import { withDescendants } from '../../store/plans.ts';
import { mayCall } from '../authorize.ts';
import { triggerWorkflowBatch } from '../declared/batches.ts';
import { MAX_PAGE } from '../declared/fields.ts';
import { triggerWorkflow } from '../declared/workflow-tools.ts';
import type { Handlers, Request } from '../handler.ts';
import { slicedPage } from '../views/page.ts';
import { outlinedStepsOf } from '../views/workflow-outline.ts';

const MAY_NOT_TRIGGER = 'This connection may not start workflows. The person can start it in the web app.';

async function offeredPlans({ core, actor: { user } }: Request, collectionName?: string): Promise<Plan[]> {
  const exists = (collection: string): boolean =>
    collection === '' || core.database.catalog().collections.has(collection);
  const offered = (await listPublished(core))
    .filter(({ stored, plan }) => stored.triggers.mcp && isForTeamOf(plan, user))
    .map(({ plan }) => plan)
    .sort((one, other) => one.workflow.name.localeCompare(other.workflow.name, 'en'));

  // This refuses the name, with those that there are.
  if (collectionName !== undefined && !exists(collectionName))
    recordsFor(core, user).describe(collectionName);

  return offered.filter(({ workflow: { collection, name } }) => {
    if (collection !== (collectionName ?? collection)) return false;
    if (exists(collection)) return mayReadCollection(core, user, collection);

    core.log.warn({ workflow: name, collection }, 'A workflow is not listed, because its collection is gone');

    return false;
  });
}

async function standingOf(
  { core, actor }: Request,
  plan: Plan,
  recordId?: string,
): Promise<{ canStart?: boolean; whyNot?: string; warning?: string }> {
  const mayTrigger = [triggerWorkflow, triggerWorkflowBatch].some((tool) =>
    mayCall(core.settings, actor, tool),
  );
  const whyNot = mayTrigger ? await whyNotStart(core, actor, plan, recordId) : MAY_NOT_TRIGGER;
  if (whyNot) return { canStart: false, whyNot };

  return { canStart: recordId === undefined ? undefined : true, warning: missingGrantIn(core, actor, plan) };
}

export const offeredWorkflowHandlers: Handlers<'listWorkflows' | 'getMcpWorkflow' | 'describeWorkflow'> = {
  async listWorkflows(request, { collectionName, recordId, cursor }) {
    if (recordId !== undefined && collectionName === undefined)
      throw new CountersignError('invalid_input', 'recordId needs collectionName beside it.');

    const { items, nextCursor } = slicedPage(await offeredPlans(request, collectionName), {
      limit: MAX_PAGE,
      cursor,
    });
    const workflows = items.map(async (plan) => ({
      ...plan.workflow,
      ...(await standingOf(request, plan, recordId)),
      workflowId: plan.workflowId,
      collectionName: plan.workflow.collection,
    }));

    return { workflows: await Promise.all(workflows), nextCursor: nextCursor ?? undefined };
  },

  async getMcpWorkflow({ core, actor }, { workflowId }) {
    const published = await findPublished(core, workflowId);
    assertTriggerOpen(published, actor.user, 'mcp');
    const { name, collection } = published.plan.workflow;

    return { workflowId, name, collectionName: collection, mcpEnabled: published.stored.triggers.mcp };
  },

  async describeWorkflow({ core, actor: { user } }, { workflowId }) {
    const published = await findPublished(core, workflowId);
    assertTriggerOpen(published, user, 'mcp');
    const { plan } = published;
    const { name, description, collection, segments = [], inputs } = plan.workflow;
    if (collection !== '') recordsFor(core, user).describe(collection);

    const stepsOf = ({ workflow }: Plan) =>
      outlinedStepsOf(workflow, (action) => actionRuleOf(core.settings, user, action));
    const children = [...new Set(withDescendants(plan))].filter((each) => each !== plan);
    const subWorkflows = children.map((child) => ({ name: child.workflow.name, steps: stepsOf(child) }));

    return {
      workflowId,
      name,
      description,
      collectionName: collection,
      segments,
      inputs,
      steps: stepsOf(plan),
      subWorkflows: subWorkflows.length > 0 ? subWorkflows : undefined,
    };
  },
};
