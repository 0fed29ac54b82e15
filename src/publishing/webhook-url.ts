import type { Actor } from '../access/actor.ts';
import { findSigned, signId } from '../access/signed-ids.ts';
import { authorOf } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { findWorkflow, type StoredWorkflow, updateWorkflow } from '../store/workflows.ts';
import { newWebhookNonce } from './publish.ts';
import { changeWorkflow } from './trigger-settings.ts';

type Signable = Pick<StoredWorkflow, 'id' | 'webhookNonce'>;

function signedIdOf(core: Parts<'secret'>, { id, webhookNonce }: Signable): string {
  return signId(core.secret, id, `webhook:${id}:${webhookNonce}`);
}

export function webhookUrlOf(core: Parts<'secret' | 'url'>, workflow: Signable): string {
  return `${core.url()}/api/webhooks/workflow/${signedIdOf(core, workflow)}`;
}

/** Nothing, for an id that was altered or has been replaced. */
export async function workflowIdSignedAs(
  core: Parts<'secret' | 'store'>,
  signedId: string,
): Promise<string | undefined> {
  const stored = await findSigned(
    signedId,
    (id) => findWorkflow(core.store, id),
    (found) => signedIdOf(core, found),
  );

  return stored?.id;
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
