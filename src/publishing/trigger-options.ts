import { normalEmail } from '../access/accounts.ts';
import { checkContextOf } from '../config/check.ts';
import type { Parts } from '../core.ts';
import { checkTriggerOptions } from '../definition/checks/triggers.ts';
import type { Triggers } from '../definition/triggers/all.ts';
import { CountersignError } from '../errors.ts';
import type { Sql } from '../store/sql.ts';
import { listTriggerStates } from '../store/trigger-states.ts';
import { findUserByEmail, type User } from '../store/users.ts';
import { findVersion, type StoredWorkflow } from '../store/workflows.ts';
import { UNATTENDED_TRIGGERS } from '../vocabulary.ts';

export async function requireServiceUser(sql: Sql, email: string): Promise<User> {
  const user = await findUserByEmail(sql, normalEmail(email));
  if (user?.isService && user.disabledAt === null) return user;

  throw new CountersignError(
    'unprocessable',
    `"runAs" must name an enabled service user, and ${email} is none. Add one with \`countersign user add EMAIL --service\`.`,
  );
}

/** `true` switches a schedule or a watch on with the options that it last had. Options that cannot work are refused. */
export async function withCheckedOptions(
  { settings, database }: Parts<'settings' | 'database'>,
  sql: Sql,
  { id, version }: StoredWorkflow,
  triggers: Triggers,
): Promise<Triggers> {
  const switchedOn = UNATTENDED_TRIGGERS.filter((type) => triggers[type]);
  const published =
    switchedOn.length > 0 && version !== null ? await findVersion(sql, id, version) : undefined;
  if (!published) return triggers;

  const states = await listTriggerStates(sql, id);
  const optionsOf = (type: (typeof switchedOn)[number]): unknown =>
    (triggers[type] === true && states.find((state) => state.type === type)?.options) || triggers[type];
  const resolved: Triggers = Object.fromEntries(switchedOn.map((type) => [type, optionsOf(type)]));

  const context = checkContextOf(settings, database.catalog(), [], []);
  const [finding] = checkTriggerOptions({ ...published.workflow, triggers: resolved }, context);
  if (finding)
    throw new CountersignError('unprocessable', `${finding.message} ${finding.suggestion ?? ''}`.trim());

  for (const options of [resolved.schedule, resolved.watch])
    if (typeof options === 'object') await requireServiceUser(sql, options.runAs);

  return { ...triggers, ...resolved };
}
