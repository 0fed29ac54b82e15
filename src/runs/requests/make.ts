import { hash } from 'node:crypto';
import { type Actor, isAssistant, lastingTokenOf } from '../../access/actor.ts';
import { authorOf, type LogEntry } from '../../audit/log.ts';
import type { Core } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { REQUEST_PLANS } from '../../machine/request-plans.ts';
import type { Plan } from '../../machine/run.ts';
import type { RunData } from '../../machine/step-data.ts';
import { findPendingRequest, insertRequestHeader } from '../../store/approvals.ts';
import { lock } from '../../store/migrate.ts';
import { insertLinks, SAVED } from '../../store/run-saves.ts';
import { asStored, type RequestHeader } from '../../store/runs.ts';
import type { Transaction } from '../../store/sql.ts';
import { announceCommitted, prepareSave, send } from '../commit.ts';
import { subjectOf } from '../intervene.ts';
import { blankRun } from '../new-run.ts';
import { keeping, move, type OpenRun } from '../open-run.ts';
import { type Asking, putAgainIfChanged } from './asking.ts';

export interface NewRequest {
  header: Omit<RequestHeader, 'id'>;
  asking: Asking;
  inputs?: RunData['inputs'];
  describe(requestId: number): Pick<LogEntry, 'action' | 'label'>;
  /** Further work for the transaction that stores the request. */
  alongside(transaction: Transaction, ids: { requestId: number; runId: number }): Promise<void>;
}

function digestOf(actor: Actor, { header, asking: { question } }: NewRequest): string {
  const { proposal } = question;
  const content = proposal.type === 'change' ? proposal.writes : proposal.values;
  const identity = [
    lastingTokenOf(actor),
    header.collectionName,
    header.actionName,
    header.recordIds,
    content,
    ...(question.undo?.activityIds ?? []),
    ...(question.rule === undefined ? [] : ['direct']),
  ];

  return hash('sha256', JSON.stringify(identity), 'base64url');
}

async function insertRequest(
  core: Core,
  transaction: Transaction,
  actor: Actor,
  plan: Plan,
  request: NewRequest,
): Promise<OpenRun> {
  const data = { inputs: request.inputs ?? { values: {} }, steps: {} };
  const run = {
    ...blankRun(plan, actor.user, '', core.now()),
    team: '',
    triggerType: isAssistant(actor) ? ('mcp' as const) : ('manual' as const),
    client: actor.client,
    tokenId: lastingTokenOf(actor),
    requestDigest: digestOf(actor, request),
  };
  const id = (await transaction.chain(insertLinks(transaction, run, data)))?.[SAVED];
  if (id === undefined) throw new Error('The store dropped the approval request');

  const header = await insertRequestHeader(transaction, id, request.header);
  const open = { ...asStored({ ...run, id, request: header }, data), plan };

  return keeping(move(open, { type: 'asked' }, core.now()), 0, request.asking);
}

/** Starts a run that is parked at its question, and returns the request's id. The same request is made once while it is pending. */
export function makeRequest(core: Core, actor: Actor, request: NewRequest): Promise<number> {
  const { user } = actor;
  const { header, asking, describe, alongside } = request;
  const plan = header.actionName === '' ? REQUEST_PLANS.change : REQUEST_PLANS.action;

  return core.store.transaction(async (transaction) => {
    await lock(transaction, `approvals:${user.id}`);

    const found = await findPendingRequest(transaction, user.id, digestOf(actor, request));
    const earlier = found && { ...found, plan };
    const moved = earlier
      ? (putAgainIfChanged(core, earlier, asking, user.id) ?? earlier)
      : await insertRequest(core, transaction, actor, plan, request);
    const requestId = Number(moved.run.request?.id);
    const logEntry = { ...subjectOf(moved.run), ...describe(requestId), detail: header.reasoning };
    const save = await prepareSave(core, moved, [{ author: authorOf(actor), logEntry }]);

    if (!(await send(core, transaction, save)))
      throw new CountersignError(
        'conflict',
        `The same request, ${requestId}, is being decided at this moment.`,
      );
    await alongside(transaction, { requestId, runId: moved.run.id });
    transaction.afterCommit(() => announceCommitted(core, save.saved));

    return requestId;
  });
}
