import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { passOnTasks } from '../../runs/assignment.ts';
import { type Absence, deleteAbsence, findAbsence, upsertAbsence } from '../../store/absences.ts';
import { findUserIfActive } from '../../store/users.ts';
import { whyNotOwnWord } from '../../tasks/own-word.ts';
import { refuseIf } from '../../tasks/task.ts';
import type * as declared from '../declared/away.ts';
import type { Handlers, Request } from '../handler.ts';
import { isoTime } from '../views/page.ts';
import { spanOf } from './run-filter.ts';

async function readAbsence(
  { core, actor }: Request,
  to: string,
  delegateId?: number | null,
): Promise<Absence> {
  const { until = 0 } = spanOf(core.settings, { to });
  if (until <= core.now())
    throw new CountersignError('invalid_input', 'Choose an end that is still to come.');

  const delegate = delegateId ? await findUserIfActive(core.store, delegateId, null) : undefined;
  if (!delegate || delegate.isService || delegate.id === actor.user.id)
    throw new CountersignError('invalid_input', 'The delegate must be another person, who can sign in.');

  return { userId: actor.user.id, until, delegateId: delegate.id };
}

function viewOf(absence: Absence | undefined) {
  return { until: isoTime(absence?.until ?? null), delegateId: absence?.delegateId ?? null };
}

export const awayHandlers: Handlers<keyof typeof declared> = {
  getAway: async ({ core, actor }) => viewOf(await findAbsence(core.store, actor.user.id, core.now())),

  async setAway(request, { until, delegateId }) {
    const { core, actor } = request;
    refuseIf(whyNotOwnWord(actor));
    if (until === null && delegateId)
      throw new CountersignError('invalid_input', 'Say until when you are away.');

    const absence = until === null ? undefined : await readAbsence(request, until, delegateId);
    const label = absence
      ? `passed their tasks on to user ${absence.delegateId} until ${isoTime(absence.until)}`
      : 'came back from being away';

    await core.store.transaction(async (transaction) => {
      await (absence ? upsertAbsence(transaction, absence) : deleteAbsence(transaction, actor.user.id));
      await core.activity.write(transaction, authorOf(actor), { action: 'setAway', label });
    });

    return { ...viewOf(absence), ...(await passOnTasks(core, actor.user.id)) };
  },
};
