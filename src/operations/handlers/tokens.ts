import { createToken, revokeToken } from '../../access/accounts.ts';
import type { Actor } from '../../access/actor.ts';
import { requireEnabledUser } from '../../access/administer.ts';
import { may } from '../../access/levels.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { listTokens, type Token } from '../../store/tokens.ts';
import { DEFAULT_SCOPES } from '../../vocabulary.ts';
import type * as declared from '../declared/tokens.ts';
import type { Handlers } from '../handler.ts';
import { isoTime, slicedPage } from '../views/page.ts';

function ownerFor({ user }: Actor, userId = user.id): number {
  if (userId === user.id || may(user, 'administer')) return userId;

  throw new CountersignError('forbidden', "Only an admin may manage other people's tokens.");
}

function viewOf(token: Token, now: number) {
  return {
    ...token,
    createdAt: isoTime(token.createdAt),
    expiresAt: isoTime(token.expiresAt),
    expired: token.expiresAt !== null && token.expiresAt <= now,
    revokedAt: isoTime(token.revokedAt),
  };
}

export const tokenHandlers: Handlers<keyof typeof declared> = {
  async listTokens({ core, actor }, { userId, ...paging }) {
    const tokens = await listTokens(core.store, { userId: ownerFor(actor, userId) });

    return slicedPage(
      tokens.map((token) => viewOf(token, core.now())),
      paging,
    );
  },

  async createToken({ core, actor }, { userId, scopes: asked, ...input }) {
    if (asked && input.kind === 'scim')
      throw new CountersignError('invalid_input', 'A SCIM token calls no tools, so it takes no scopes.');

    const scopes = asked ?? DEFAULT_SCOPES.filter((scope) => actor.scopes.includes(scope));
    const owner = await requireEnabledUser(core.store, ownerFor(actor, userId));
    if (actor.credential !== 'session' && scopes.some((scope) => !actor.scopes.includes(scope))) {
      throw new CountersignError(
        'insufficient_scope',
        'A token cannot create one with scopes that it lacks.',
      );
    }

    const madeBy = actor.madeBy ?? (owner.id === actor.user.id ? undefined : actor.user.id);
    const request = { ...input, userId: owner.id, madeBy, scopes: [...new Set(scopes)] };
    const { token, secret } = await createToken(core, authorOf(actor), request);

    return { token: viewOf(token, core.now()), secret };
  },

  async revokeToken({ core, actor }, { id }) {
    await revokeToken(core, authorOf(actor), id, may(actor.user, 'administer') ? undefined : actor.user.id);

    return {};
  },
};
