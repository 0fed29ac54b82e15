import Provider, { type Adapter, type AdapterPayload, errors } from 'oidc-provider';
import { disconnectAssistant } from '../../access/connections.ts';
import { hashOfSecret } from '../../access/tokens.ts';
import type { Core } from '../../core.ts';
import {
  type ArtifactKey,
  consumeIfUnused,
  deleteArtifact,
  findArtifactIfLive,
  upsertArtifact,
} from '../../store/oauth-artifacts.ts';

/** Clients refresh in parallel and replies get lost, so a rotated refresh token works for this much longer. */
const REFRESH_GRACE_MS = 120_000;

/** How long a registration is kept if nobody connects through it. */
const UNUSED_CLIENT_SECONDS = 7 * 86_400;

export function keyOf(model: string, id: string): ArtifactKey {
  return { model, hash: hashOfSecret(id) };
}

/** Keeps nothing. The library's own sessions would hand one person's grant to the next in the same browser. */
class ForgetfulAdapter implements Adapter {
  async upsert(_id: string, _payload: AdapterPayload, _seconds?: number): Promise<void> {}
  async find(_id: string): Promise<AdapterPayload | undefined> {
    return undefined;
  }
  async findByUid(): Promise<undefined> {}
  async findByUserCode(): Promise<undefined> {}
  async consume(_id: string): Promise<void> {}
  async destroy(_id: string): Promise<void> {}
  /** Codes and tokens end with their connection, in the one audited step of destroying its grant. */
  async revokeByGrantId(): Promise<void> {}
}

/** A grant's id is the id of its connection in `tokens`. */
class StoreAdapter extends ForgetfulAdapter {
  constructor(
    private readonly core: Core,
    private readonly model: string,
  ) {
    super();
  }

  override async upsert(id: string, given: AdapterPayload, seconds = UNUSED_CLIENT_SECONDS): Promise<void> {
    const grantId = this.model === 'Grant' ? id : given.grantId;
    const secret = given.client_secret && hashOfSecret(given.client_secret);
    const artifact = {
      ...keyOf(this.model, id),
      // `jti` is the token itself.
      payload: JSON.stringify({ ...given, jti: undefined, client_secret: secret }),
      tokenId: grantId === undefined ? null : Number(grantId),
      expiresAt: this.core.now() + seconds * 1000,
    };

    await this.core.store.transaction((transaction) => upsertArtifact(transaction, artifact));
  }

  override async find(id: string): Promise<AdapterPayload | undefined> {
    const now = this.core.now();
    const found = await findArtifactIfLive(this.core.store, keyOf(this.model, id), now);
    if (!found) return undefined;

    const graceMs = this.model === 'RefreshToken' ? REFRESH_GRACE_MS : Number.NEGATIVE_INFINITY;
    const consumed = found.consumedAt !== null && now > found.consumedAt + graceMs;

    return { ...JSON.parse(found.payload), jti: id, consumed };
  }

  override async consume(id: string): Promise<void> {
    const isFirst = await this.core.store.transaction((transaction) =>
      consumeIfUnused(transaction, keyOf(this.model, id), this.core.now()),
    );

    if (!isFirst && this.model !== 'RefreshToken') throw new errors.InvalidGrant('already consumed');
  }

  override async destroy(id: string): Promise<void> {
    if (this.model === 'Grant') {
      const isAsked = Provider.ctx?.oidc.route === 'revocation';
      const why = isAsked ? 'it signed out' : 'a spent code or refresh token was presented again';

      return disconnectAssistant(this.core, Number(id), why);
    }
    // Its grant is destroyed next. Should that fail, the token must still be there for another try.
    if (this.model === 'RefreshToken') return;

    await this.core.store.transaction((transaction) => deleteArtifact(transaction, keyOf(this.model, id)));
  }
}

export function adapterFor(core: Core, model: string): Adapter {
  return model === 'Session' ? new ForgetfulAdapter() : new StoreAdapter(core, model);
}
