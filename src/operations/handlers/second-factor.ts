import { newAuthenticator } from '../../access/codes.ts';
import { removeSecondFactor, setSecondFactor } from '../../access/own-account.ts';
import { assertPasswordsOn } from '../../access/password-rules.ts';
import type * as declared from '../declared/second-factor.ts';
import type { Handlers } from '../handler.ts';

export const secondFactorHandlers: Handlers<keyof typeof declared> = {
  async newAuthenticator({ core }, { email }) {
    assertPasswordsOn(core.settings);

    // The address is only a label here, and half of a surrogate pair cannot go into a URI.
    return newAuthenticator(core.url(), Buffer.from(email).toString());
  },

  async setSecondFactor({ core, actor }, input) {
    const recoveryCodes = await setSecondFactor(core, actor, input);
    core.signals.refreshPages();

    return { recoveryCodes };
  },

  async removeSecondFactor({ core, actor }, input) {
    await removeSecondFactor(core, actor, input);

    return {};
  },
};
