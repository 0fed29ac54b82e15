import { SignInNeeded } from '../../effects/connectors/connection.ts';
import { beginSignIn, finishSignIn, listSignIns, removeSignIn } from '../../effects/connectors/sign-in.ts';
import { toolsOf } from '../../effects/connectors/tools.ts';
import { CountersignError } from '../../errors.ts';
import { resumeAfterSignIn } from '../../runs/signed-in.ts';
import type * as declared from '../declared/connectors.ts';
import type { Handlers } from '../handler.ts';

export const connectorHandlers: Handlers<keyof typeof declared> = {
  beginConnectorSignIn: async ({ core, actor }, { name }) => ({
    authorizationUrl: await beginSignIn(core, actor, name),
  }),

  async finishConnectorSignIn({ core, actor }, { name, ...reply }) {
    await finishSignIn(core, actor, name, reply);

    return { resumedRuns: await resumeAfterSignIn(core, actor, name) };
  },

  listConnectorSignIns: async ({ core, actor }) => ({
    items: await listSignIns(core, actor),
    nextCursor: null,
  }),

  async removeConnectorSignIn({ core, actor }, { name }) {
    await removeSignIn(core, actor, name);

    return {};
  },

  async listConnectorTools({ core, actor }, { name }) {
    try {
      return { items: await toolsOf(core, { userId: actor.user.id, connector: name }), nextCursor: null };
    } catch (error) {
      throw error instanceof SignInNeeded
        ? new CountersignError('unprocessable', `Sign in to "${name}" first.`)
        : error;
    }
  },
};
