import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { findWorkflow, type StoredWorkflow, updateWorkflow } from '../store/workflows.ts';
import { newWebhookNonce } from './publish.ts';
import { changeWorkflow } from './trigger-settings.ts';

type Signable = Pick<StoredWorkflow, 'id' | 'webhookNonce'>;

const SIGNED_ID = /^([0-9a-f-]{36})\.[\w-]{43}$/;

function signedIdOf(core: Parts<'secret'>, { id, webhookNonce }: Signable): string {
  return `${id}.${createHmac('sha256', core.secret).update(`webhook:${id}:${webhookNonce}`).digest('base64url')}`;
}

export function webhookUrlOf(core: Parts<'secret' | 'url'>, workflow: Signable): string {
  return `${core.url()}/api/webhooks/workflow/${signedIdOf(core, workflow)}`;
}

/** Nothing, for an id that was altered or has been replaced. */
export async function workflowIdSignedAs(
  core: Parts<'secret' | 'store'>,
  signedId: string,
): Promise<string | undefined> {
  const id = SIGNED_ID.exec(signedId)?.[1];
  const stored = id === undefined ? undefined : await findWorkflow(core.store, id);

  return stored && timingSafeEqual(Buffer.from(signedIdOf(core, stored)), Buffer.from(signedId))
    ? id
    : undefined;
}

export function replaceWebhookUrl(
  core: Parts<'secret' | 'store' | 'activity' | 'url'>,
  actor: Actor,
  id: string,
): Promise<string> {
  return changeWorkflow(core, id, async (transaction, stored) => {
    const webhookNonce = newWebhookNonce();

    await updateWorkflow(transaction, stored.id, { webhookNonce });
    await core.activity.write(transaction, authorOf(actor), {
      action: 'replaceWebhookUrl',
      label: `generated a new webhook URL for the workflow "${stored.name}"`,
    });

    return webhookUrlOf(core, { id: stored.id, webhookNonce });
  });
}
