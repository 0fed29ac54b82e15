import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { entriesOfUser, sendsEmail } from '../../notices/entries.ts';
import { listReaders, setNoticeChoice } from '../../store/notice-emails.ts';
import type * as declared from '../declared/notices.ts';
import type { Handlers } from '../handler.ts';

export const noticeHandlers: Handlers<keyof typeof declared> = {
  async getNoticePreference({ core, actor: { user } }) {
    const [reader] = await listReaders(core.store, user.id);

    return {
      choice: reader?.noticeChoice ?? 'none',
      isEmailOn: sendsEmail(core.settings, entriesOfUser(core.settings, user)),
    };
  },

  async setNoticePreference(request, { choice }) {
    const { core, actor } = request;
    if (actor.user.isService) throw new CountersignError('forbidden', 'A service user gets no notices.');

    await core.store.transaction(async (transaction) => {
      await setNoticeChoice(transaction, actor.user.id, choice);
      await core.activity.write(transaction, authorOf(actor), {
        action: 'setNoticePreference',
        label: `set their notices by email to "${choice}"`,
      });
    });

    return noticeHandlers.getNoticePreference(request, {});
  },
};
