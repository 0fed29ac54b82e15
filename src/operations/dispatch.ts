import { type Actor, isAssistant, refusedIdentity } from '../access/actor.ts';
import { authorOf, type LogEntry } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import { type CountersignError, toSafeError } from '../errors.ts';
import { authorize, onChannelOf } from './authorize.ts';
import { withInputChecked } from './checked-inputs.ts';
import type { Browser, Handler } from './handler.ts';
import { HANDLERS } from './handlers/all.ts';
import { refuseMasks } from './masks-sent-back.ts';
import type { Call, Operation, OutputOf } from './operation.ts';
import { readInput } from './read-input.ts';
import { isTool } from './registry.ts';

const handlers = HANDLERS as unknown as Record<string, Handler<Operation>>;

/** Every door calls through here, so none can skip a check or an audit entry. */
export function callAs(core: Core, caller: Actor | undefined, browser?: Browser): Call {
  return async <Declared extends Operation>(
    operation: Declared,
    given: unknown,
    { signal }: { signal?: AbortSignal } = {},
  ) => {
    const stopTimer = core.metrics.operationSeconds.startTimer();
    const actor = caller && onChannelOf(operation.access, caller);
    const request = {
      core,
      signal,
      browser,
      get actor(): Actor {
        if (!actor) throw refusedIdentity();

        return actor;
      },
    };
    let input: unknown;

    try {
      if (operation.access !== 'anyone') authorize(core.settings, operation.access, request.actor);
      input = readInput(withInputChecked(operation), given);
      refuseMasks(core.settings, input);

      const output = operation.output.parse(await handlers[operation.name]?.(request, input));
      if (actor && operation.audit?.type === 'read')
        await core.activity.read(actor, logEntryOf(operation, actor, input));

      return output as OutputOf<Declared>;
    } catch (thrown) {
      const error = toSafeError(thrown);
      if (error.status >= 500)
        core.log.error({ err: error.cause ?? error, operation: operation.name }, error.message);
      if (actor) await recordRefusal(core, operation, actor, input, error);
      throw error;
    } finally {
      stopTimer({ operation: operation.name });
    }
  };
}

interface Subject {
  collectionName?: string;
  recordId?: string;
  parentRecordId?: string;
  recordIds?: string[] | null;
  runId?: number;
  id?: number;
}

function logEntryOf(operation: Operation, actor: Actor, input: unknown): LogEntry {
  const { path, audit } = operation;
  const name = isTool(operation) ? operation.access.tool : operation.name;
  const { collectionName, recordId, parentRecordId, recordIds, runId, id } = (input ?? {}) as Subject;
  const named = input === undefined ? undefined : audit?.label(input);
  const label = audit?.type === 'read' && named ? named : `tried to ${named ?? `call ${name}`}`;

  return {
    action: name,
    label: isAssistant(actor) ? `${label} via MCP` : label,
    collectionName,
    recordIds: recordIds ?? [recordId ?? parentRecordId ?? []].flat(),
    runId: path.startsWith('/api/runs/:id') ? id : runId,
  };
}

async function recordRefusal(
  core: Parts<'activity'>,
  operation: Operation,
  actor: Actor,
  input: unknown,
  error: CountersignError,
): Promise<void> {
  if (!operation.audit || error.code === 'unauthenticated' || core.activity.recorded.has(error)) return;

  const logEntry = {
    ...logEntryOf(operation, actor, input),
    status: 'failed' as const,
    detail: error.message,
  };

  await (operation.audit.type === 'read'
    ? core.activity.read(actor, logEntry)
    : core.activity.note(authorOf(actor), logEntry));
}
