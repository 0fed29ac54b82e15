import { readLink } from '../../access/links.ts';
import { requestPasswordReset } from '../../access/lost-passwords.ts';
import { changePassword } from '../../access/own-account.ts';
import { signIn } from '../../access/password-sign-in.ts';
import { redeemLink } from '../../access/redeem-link.ts';
import { cameByRecoveryCode } from '../../access/second-factor.ts';
import { signOut } from '../../access/sessions.ts';
import { beginSingleSignOn, finishSingleSignOn } from '../../access/single-sign-on.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError, hasCode } from '../../errors.ts';
import { VERSION } from '../../package.ts';
import { listRecoveryHashes } from '../../store/second-factors.ts';
import type * as declared from '../declared/sign-in.ts';
import type { Browser, Handlers, Request } from '../handler.ts';
import { userViewOf } from '../views/user.ts';

function browserOf({ browser }: Request): Browser {
  if (!browser) throw new CountersignError('forbidden', 'Sessions are for the web app. A token needs none.');
  browser.assertNotForged();

  return browser;
}

export const signInHandlers: Handlers<keyof typeof declared> = {
  async getSignInMethods({ core: { settings } }) {
    const { passwords, secondFactor, oidc } = settings.signIn;

    return {
      passwords,
      secondFactor,
      singleSignOn: oidc !== undefined,
      resetByEmail: passwords && settings.email !== undefined,
    };
  },

  async signIn(request, input) {
    const browser = browserOf(request);
    const { user, secret, recoveryCodes } = await signIn(request.core, {
      ...input,
      address: browser.address,
    });
    browser.keepSession(secret);

    return { ...(await userViewOf(request.core, user)), recoveryCodes };
  },

  beginSingleSignOn: async (request, { anotherAccount }) => ({
    url: await beginSingleSignOn(request.core, browserOf(request), anotherAccount),
  }),

  async finishSingleSignOn(request, { query }) {
    const { core } = request;
    const browser = browserOf(request);
    const { user, secret } = await finishSingleSignOn(core, browser, query).catch((error: unknown) => {
      // A refusal may have disabled the user, whose open pages must learn of it.
      if (hasCode(error, 'forbidden')) core.signals.refreshPages();
      throw error;
    });
    browser.keepSession(secret);
    core.signals.refreshPages();

    return userViewOf(core, user);
  },

  async requestPasswordReset(request, { email }) {
    await requestPasswordReset(request.core, email, browserOf(request).address);

    return {};
  },

  async signOut(request) {
    const { core, actor } = request;
    const browser = browserOf(request);
    await signOut(core, authorOf(actor), actor);
    browser.forgetSession();
    core.signals.refreshPages();

    return {};
  },

  async readLink(request, { secret }) {
    browserOf(request);
    const { roles, teams } = request.core.settings;
    const { purpose, user } = await readLink(request.core, secret);

    return user
      ? { purpose, email: user.email }
      : { purpose, choices: { roles: Object.keys(roles), teams: Object.keys(teams) } };
  },

  async redeemLink(request, input) {
    const browser = browserOf(request);
    const { user, secret, recoveryCodes } = await redeemLink(request.core, input);
    browser.keepSession(secret);
    request.core.signals.refreshPages();

    return { ...(await userViewOf(request.core, user)), recoveryCodes };
  },

  getMe: async ({ core, actor }) => ({
    ...(await userViewOf(core, actor.user)),
    serverUrl: core.url(),
    version: VERSION,
    recoveryCodesLeft: (await listRecoveryHashes(core.store, actor.user.id)).length,
    cameByRecoveryCode: await cameByRecoveryCode(core.store, actor),
  }),

  async changePassword({ core, actor }, input) {
    await changePassword(core, actor, input);
    core.signals.refreshPages();

    return {};
  },
};
