import type { IncomingMessage, ServerResponse } from 'node:http';
import type Provider from 'oidc-provider';
import { errors, type Interaction, type InteractionResults } from 'oidc-provider';
import type { Actor } from '../../access/actor.ts';
import { displayNameOf } from '../../access/assistant-name.ts';
import { connectAssistant } from '../../access/connections.ts';
import { mayHold } from '../../access/levels.ts';
import type { Core } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { consumeIfUnused, keepArtifactUntil } from '../../store/oauth-artifacts.ts';
import type { TokenScope } from '../../vocabulary.ts';
import type { ConsentRequest } from '../client/consent.ts';
import { keyOf } from './adapter.ts';
import { LOOPBACK_NAMES, resourceOf } from './addresses.ts';
import { scopesAskedIn } from './parameters.ts';

/** Assistants keep their registration, and come back with it when a connection has run out. */
const CLIENT_KEPT_MS = 90 * 86_400_000;

export interface Visit {
  actor: Actor;
  uid: string;
  request: IncomingMessage;
  response: ServerResponse;
}

export interface Consent {
  scopes: TokenScope[];
  /** The account that the page named. Another tab may have switched to a different one since. */
  email?: string;
}

function noLongerOpen(cause?: unknown): CountersignError {
  return new CountersignError(
    'not_found',
    'This request has expired, was answered already, or was begun in another browser. Connect again from the assistant.',
    { cause },
  );
}

/** The authorization requests that wait for a person's answer. */
export class Consents {
  constructor(
    private readonly core: Core,
    private readonly provider: Provider,
  ) {}

  async describe(visit: Visit): Promise<ConsentRequest> {
    return (await this.#open(visit)).asked;
  }

  /** Granting no scope declines. Returns the address at which the browser carries on. */
  async decide(visit: Visit, { scopes: chosen, email }: Consent): Promise<string> {
    const { interaction, asked } = await this.#open(visit);
    if (email !== undefined && email !== asked.email) {
      throw new CountersignError(
        'conflict',
        `This browser is now signed in as ${asked.email}. Nothing was connected. Check the account, and answer again.`,
      );
    }

    const scopes = asked.scopes.filter((scope) => chosen.includes(scope));

    interaction.result =
      scopes.length > 0
        ? await this.#grant(visit.actor, interaction, asked, scopes)
        : { error: 'access_denied', error_description: 'The person declined.' };
    await interaction.persist();

    return interaction.returnTo;
  }

  /** Found by its cookie, so a link to somebody else's request is of no use. */
  async #open(visit: Visit): Promise<{ interaction: Interaction; asked: ConsentRequest }> {
    try {
      const interaction = await this.provider.interactionDetails(visit.request, visit.response);
      const {
        client_id: clientId = '',
        redirect_uri = '',
        scope = '',
      } = interaction.params as Record<string, string>;
      const client = await this.provider.Client.find(clientId);
      if (!client || interaction.uid !== visit.uid || interaction.result) throw noLongerOpen();

      const { protocol, host, hostname } = new URL(redirect_uri);
      const isWeb = /^https?:$/.test(protocol);
      const asked = {
        assistant: displayNameOf(client.clientName) ?? 'Unnamed assistant',
        publisher: URL.parse(clientId)?.host,
        destination: isWeb ? host : `${protocol}//${host}`,
        isOnThisDevice: !isWeb || LOOPBACK_NAMES.includes(hostname),
        scopes: scopesAskedIn(scope).filter((each) => mayHold(visit.actor.user, each)),
        email: visit.actor.user.email,
        lastsSeconds: this.core.settings.mcp.tokenTtl.refreshTokenSeconds,
      };

      return { interaction, asked };
    } catch (error) {
      throw error instanceof errors.OIDCProviderError ? noLongerOpen(error) : error;
    }
  }

  async #grant(
    actor: Actor,
    interaction: Interaction,
    asked: ConsentRequest,
    scopes: TokenScope[],
  ): Promise<InteractionResults> {
    const { core } = this;
    const accountId = String(actor.user.id);
    const clientId = String(interaction.params.client_id);

    const connection = await core.store.transaction(async (transaction) => {
      const now = core.now();
      if (!(await consumeIfUnused(transaction, keyOf('Interaction', interaction.uid), now)))
        throw noLongerOpen();
      await keepArtifactUntil(
        transaction,
        keyOf('Client', clientId),
        now + asked.lastsSeconds * 1000 + CLIENT_KEPT_MS,
      );

      return connectAssistant(core, transaction, actor, { ...asked, scopes });
    });

    const grant = new this.provider.Grant({ accountId, clientId });
    grant.jti = String(connection.id);
    for (const scope of scopesAskedIn(String(interaction.params.scope))) {
      if (scopes.includes(scope)) grant.addResourceScope(resourceOf(core), scope);
      else grant.rejectResourceScope(resourceOf(core), scope);
    }

    return { login: { accountId, remember: false }, consent: { grantId: await grant.save() } };
  }
}
