import { may } from '../../access/levels.ts';
import { CountersignError } from '../../errors.ts';
import { listActivity } from '../../store/activity.ts';
import type { Handlers } from '../handler.ts';
import { visibleActivity } from '../views/activity.ts';
import { visiblePage } from '../views/page.ts';

export const activityHandlers: Handlers<'listActivity'> = {
  async listActivity({ core, actor: { user } }, input) {
    const seesOthers = may(user, 'supervise');
    if (!seesOthers && (input.userId ?? user.id) !== user.id) {
      throw new CountersignError('forbidden', "Your level does not let you read other people's activity.");
    }

    const filter = {
      ...input,
      userId: seesOthers ? input.userId : user.id,
      from: input.from === undefined ? undefined : Date.parse(input.from),
      to: input.to === undefined ? undefined : Date.parse(input.to),
    };

    return visiblePage(
      input,
      (afterId, limit) => listActivity(core.store, { ...filter, afterId }, limit),
      (entries) => visibleActivity(core, user, entries),
    );
  },
};
