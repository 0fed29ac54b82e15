import { readLink, redeemLink } from '../../access/links.ts';
import { changePassword, signIn, signOut } from '../../access/sessions.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { VERSION } from '../../version.ts';
import type * as declared from '../declared/sign-in.ts';
import type { Browser, Handlers, Request } from '../handler.ts';
import { userViewOf } from '../views/user.ts';

function browserOf({ browser }: Request): Browser {
  if (!browser) throw new CountersignError('forbidden', 'Sessions are for the web app. A token needs none.');
  browser.assertNotForged();

  return browser;
}

export const signInHandlers: Handlers<keyof typeof declared> = {
  async signIn(request, input) {
    const browser = browserOf(request);
    const { user, secret } = await signIn(request.core, { ...input, address: browser.address });
    browser.keepSession(secret);

    return userViewOf(request.core, user);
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
    const { user, secret } = await redeemLink(request.core, input);
    browser.keepSession(secret);
    request.core.signals.refreshPages();

    return userViewOf(request.core, user);
  },

  getMe: async ({ core, actor }) => ({
    ...(await userViewOf(core, actor.user)),
    serverUrl: core.url(),
    version: VERSION,
  }),

  async changePassword({ core, actor }, input) {
    await changePassword(core, authorOf(actor), actor, input);
    core.signals.refreshPages();

    return {};
  },
};
