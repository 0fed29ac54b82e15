import { issueLinkCode } from '../../access/slack-links.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { deleteSlackLink, findSlackAccount } from '../../store/slack-links.ts';
import type * as declared from '../declared/slack.ts';
import type { Handlers } from '../handler.ts';
import { isoTime } from '../views/page.ts';

export const slackHandlers: Handlers<keyof typeof declared> = {
  getSlackLink: async ({ core, actor }) => ({
    isOn: core.settings.slack !== undefined,
    accountName: (await findSlackAccount(core.store, actor.user.id))?.accountName,
  }),

  async createSlackCode({ core, actor }) {
    if (!core.settings.slack) throw new CountersignError('unprocessable', 'The settings have no Slack app.');
    if (actor.credential !== 'session')
      throw new CountersignError('forbidden', 'Slack is linked in the web app, while you are signed in.');

    return core.store.transaction(async (transaction) => {
      const { code, expiresAt } = await issueLinkCode(transaction, actor.user.id, core.now());
      await core.activity.write(transaction, authorOf(actor), {
        action: 'createSlackCode',
        label: 'got a code to link Slack',
      });

      return { code, expiresAt: isoTime(expiresAt) };
    });
  },

  async unlinkSlack(request) {
    const { core, actor } = request;

    await core.store.transaction(async (transaction) => {
      if (await deleteSlackLink(transaction, actor.user.id))
        await core.activity.write(transaction, authorOf(actor), {
          action: 'unlinkSlack',
          label: 'unlinked their Slack account',
        });
    });

    return slackHandlers.getSlackLink(request, {});
  },
};
