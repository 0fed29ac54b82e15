import { actionRuleOf, mayTrigger, withCause } from '../access/action-rules.ts';
import { fillFilter, type Route, scopeUserOf } from '../access/grants.ts';
import { type Parts, recordsFor } from '../core.ts';
import { listChoices, quoted } from '../data/choices.ts';
import type { FoundRecord, Records } from '../data/records.ts';
import { textWithout } from '../definition/masks/quotes.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError, hasCode } from '../errors.ts';
import type { User } from '../store/users.ts';
import type { Action, ActionSubject } from './code/action.ts';
import { type FilledForm, fillForm } from './code/form.ts';
import { findAction } from './code/load.ts';
import { handedTo } from './handed-values.ts';
import { withinTimeLimit } from './time-limit.ts';

export interface ActionRequest {
  collectionName: string;
  actionName: string;
  recordIds: string[] | null;
}

/** An action that the user may trigger, on records that they may read. */
export interface ActionCall {
  action: Action;
  user: User;
  records: FoundRecord[];
}

const RECORDS_BY_SCOPE = {
  single: { fits: (count: number) => count === 1, wanted: 'exactly one record' },
  bulk: { fits: (count: number) => count > 0, wanted: 'one or more records' },
  global: { fits: (count: number) => count === 0, wanted: 'no record: send null for recordIds' },
};

export function directActionsOf(
  core: Parts<'settings' | 'actions'>,
  user: User,
  collection: string,
): Action[] {
  return core.actions.filter(
    (action) => action.collection === collection && mayTrigger(core.settings, user, action.name, 'direct'),
  );
}

export function permittedAction(
  core: Parts<'settings' | 'database' | 'actions' | 'now'>,
  user: User,
  route: Route,
  { collectionName, actionName }: Omit<ActionRequest, 'recordIds'>,
): Action {
  recordsFor(core, user).describe(collectionName);

  const action = findAction(core.actions, collectionName, actionName);
  if (!action) {
    const names = directActionsOf(core, user, collectionName).map(({ name }) => name);
    const problem = `${quoted(collectionName)} has no action ${quoted(actionName)}.`;
    throw new CountersignError('not_found', `${problem} Its actions are: ${listChoices(names, actionName)}.`);
  }
  if (mayTrigger(core.settings, user, actionName, route)) return action;

  const refusal = mayTrigger(core.settings, user, actionName, 'workflow')
    ? `Your role may trigger the action ${quoted(actionName)} only through a workflow.`
    : `Your role may not trigger the action ${quoted(actionName)}.`;
  throw new CountersignError('forbidden', withCause(refusal, core.settings, user, actionName));
}

export async function readRecord(records: Records, collection: string, id: string): Promise<FoundRecord> {
  const record = await records.get(collection, id);
  if (record) return record;

  throw new CountersignError(
    'not_found',
    `${quoted(collection)} has no record ${quoted(id)} that you may use.`,
  );
}

export async function openCall(
  core: Parts<'settings' | 'database' | 'actions' | 'now'>,
  user: User,
  route: Route,
  request: ActionRequest,
): Promise<ActionCall> {
  const action = permittedAction(core, user, route, request);
  const ids = new Set(request.recordIds?.map((id) => core.database.canonicalId(action.collection, id)));
  const { fits, wanted } = RECORDS_BY_SCOPE[action.scope];
  if (!fits(ids.size))
    throw new CountersignError('invalid_input', `The action ${quoted(action.name)} takes ${wanted}.`);

  // A collation can make two spellings one record, which only the database can tell.
  const reader = recordsFor(core, user);
  const records = new Map<string, FoundRecord>();
  for (const id of ids) {
    const record = await readRecord(reader, action.collection, id);
    records.set(record.id, record);
  }

  return { action, user, records: [...records.values()] };
}

/** A copy, so that nothing the company's code does to it reaches a later check. */
export function subjectOf({ records, user }: ActionCall): ActionSubject {
  return structuredClone({
    records: records.map(({ values }) => values),
    recordIds: records.map(({ id }) => id),
    user: scopeUserOf(user),
  });
}

export async function formOf(
  core: Parts<'settings' | 'log'>,
  call: ActionCall,
  given: Values,
): Promise<FilledForm> {
  const { name } = call.action;

  try {
    const filled = await withinTimeLimit(core, name, () => fillForm(call.action, given, subjectOf(call)));
    // A problem lists a field's choices, which may be the records' values, and it ends up in the log.
    const handed = filled.problems.size > 0 ? handedTo(core.settings, call) : [];

    return {
      ...filled,
      problems: new Map([...filled.problems].map(([field, text]) => [field, textWithout(text, handed)])),
    };
  } catch (err) {
    if (hasCode(err, 'action_failed')) throw err;

    core.log.error({ err, action: name }, "An action's form failed");
    throw new CountersignError(
      'action_failed',
      `The form of the action ${quoted(name)} could not be built. The server's log says why.`,
    );
  }
}

/** A rule that cannot be evaluated asks for approval: a global action has no record to test, and a tag may be missing. */
export async function needsApproval(
  core: Parts<'settings' | 'database' | 'log' | 'now'>,
  { action, user, records }: ActionCall,
): Promise<boolean> {
  const { requireApproval = false } = actionRuleOf(core.settings, user, action.name);
  if (typeof requireApproval === 'boolean') return requireApproval;

  try {
    const within = fillFilter(requireApproval, user, core.now());
    const reader = recordsFor(core, user);

    for (const { id } of records) {
      if (await reader.get(action.collection, id, { within })) return true;
    }

    return records.length === 0;
  } catch (err) {
    if (!hasCode(err, 'unprocessable', 'invalid_input')) throw err;
    core.log.warn(
      { err, action: action.name },
      'requireApproval could not be evaluated, so approval is required',
    );

    return true;
  }
}
