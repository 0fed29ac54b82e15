import type { z } from 'zod';
import { own } from '../../access/grants.ts';
import { may } from '../../access/levels.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import {
  findPublished,
  isForTeamOf,
  isVisible,
  listPublished,
  type Published,
  problemOf,
} from '../../publishing/published.ts';
import { changeWorkflow, setTriggers, unknownWorkflow } from '../../publishing/trigger-settings.ts';
import { replaceWebhookUrl, webhookUrlOf, workflowIdSignedAs } from '../../publishing/webhook-url.ts';
import { findEligibleId } from '../../runs/admission.ts';
import { beginNewTriggers } from '../../runs/firing/follow.ts';
import { sendEvent } from '../../runs/send-event.ts';
import { startRun } from '../../runs/trigger.ts';
import { listUsers } from '../../store/users.ts';
import { updateWorkflow } from '../../store/workflows.ts';
import { WIRE_STATES } from '../declared/run-shapes.ts';
import type * as declared from '../declared/workflows.ts';
import type { Handlers, Request } from '../handler.ts';
import { isoTime, slicedPage } from '../views/page.ts';
import { standingsOf } from '../views/trigger-standing.ts';
import { previewTrigger } from './preview.ts';

type WorkflowView = z.input<typeof declared.workflow>;

function maySee({ actor: { user } }: Request, published: Published): boolean {
  return may(user, 'edit-workflows') || (isForTeamOf(published.plan, user) && isVisible(published));
}

async function viewOf({ core, actor }: Request, published: Published): Promise<WorkflowView> {
  const { stored, plan } = published;
  const standings = await standingsOf(core, plan);
  const { schedule, watch } = stored.triggers;

  return {
    ...plan.workflow,
    id: stored.id,
    collectionName: plan.workflow.collection,
    version: plan.version,
    file: stored.file,
    visible: isVisible(published),
    triggers: {
      ...stored.triggers,
      schedule: standings.schedule && schedule,
      watch: standings.watch && watch,
    },
    standings,
    problem: problemOf(core, plan),
    webhookUrl: may(actor.user, 'manage-workflows') ? webhookUrlOf(core, stored) : undefined,
    createdAt: isoTime(stored.createdAt),
  };
}

export async function openWorkflow(request: Request, id: string): Promise<Published> {
  const published = await findPublished(request.core, id);
  if (!published || !maySee(request, published)) throw unknownWorkflow();

  return published;
}

async function readWorkflow(request: Request, id: string): Promise<WorkflowView> {
  return viewOf(request, await openWorkflow(request, id));
}

async function canStartOn(
  { core, actor: { user } }: Request,
  published: Published,
  recordId: string,
): Promise<boolean> {
  const { stored, plan } = published;
  if (!stored.triggers.manual || !isVisible(published) || !isForTeamOf(plan, user) || problemOf(core, plan))
    return false;

  return plan.workflow.collection !== '' && (await findEligibleId(core, user, plan, recordId)) !== undefined;
}

export const workflowHandlers: Handlers<Exclude<keyof typeof declared, 'workflow'>> = {
  async browseWorkflows(request, { collectionName, recordId, ...paging }) {
    const listed: WorkflowView[] = [];

    for (const published of await listPublished(request.core)) {
      const { collection } = published.plan.workflow;
      if (!maySee(request, published) || collection !== (collectionName ?? collection)) continue;
      if (recordId === undefined || (await canStartOn(request, published, recordId)))
        listed.push(await viewOf(request, published));
    }

    return slicedPage(listed, paging);
  },

  getWorkflow: (request, { id }) => readWorkflow(request, id),

  async updateTriggers(request, { id, ...triggers }) {
    await readWorkflow(request, id);
    await setTriggers(request.core, request.actor, id, triggers);
    await beginNewTriggers(request.core, id);

    return readWorkflow(request, id);
  },

  async getTriggerChoices(request, { id }) {
    const { settings, store } = request.core;
    const { collectionName } = await readWorkflow(request, id);
    const users = (await listUsers(store)).filter(
      ({ isService, disabledAt }) => isService && disabledAt === null,
    );

    return {
      segments: Object.keys(own(settings.collections, collectionName)?.segments ?? {}),
      serviceUsers: users.map(({ email }) => email),
    };
  },

  async setWorkflowVisibility(request, { id, visible }) {
    const { core, actor } = request;
    await readWorkflow(request, id);
    await changeWorkflow(core, id, async (transaction, { name }) => {
      await updateWorkflow(transaction, id, { hidden: !visible });
      const label = `${visible ? 'showed' : 'hid'} the workflow "${name}"`;
      await core.activity.write(transaction, authorOf(actor), { action: 'setWorkflowVisibility', label });
    });

    return readWorkflow(request, id);
  },

  replaceWebhookUrl: async ({ core, actor }, { id }) => ({
    webhookUrl: await replaceWebhookUrl(core, actor, id),
  }),

  async startRun({ core, actor }, { id, ...input }) {
    const run = await startRun(core, actor, { ...input, workflowId: id, type: 'manual' });

    return { runId: run.id, runState: WIRE_STATES[run.state] };
  },

  previewRun: (request, { id, ...input }) =>
    previewTrigger(request, { ...input, workflowId: id, type: 'manual' }),

  async sendEvent({ core, actor }, event) {
    await sendEvent(core, actor, event);

    return {};
  },

  async callWebhook({ core, actor }, { signedId, record_id: recordId, ...input }) {
    const workflowId = await workflowIdSignedAs(core, signedId);
    if (!workflowId)
      throw new CountersignError(
        'invalid_input',
        'This webhook URL was altered, or has been replaced by a new one.',
      );

    return { runId: (await startRun(core, actor, { ...input, workflowId, recordId, type: 'webhook' })).id };
  },
};
