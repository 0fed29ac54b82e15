import { normalEmail } from '../access/accounts.ts';
import { grantsOf } from '../access/grants.ts';
import { checkContextOf } from '../config/check.ts';
import type { Parts } from '../core.ts';
import { checkTriggerOptions } from '../definition/checks/triggers.ts';
import type { Triggers } from '../definition/triggers/all.ts';
import type { Workflow } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import type { Sql } from '../store/sql.ts';
import { listTriggerStates } from '../store/trigger-states.ts';
import { findUserByEmail, type User } from '../store/users.ts';
import { findVersion, type StoredWorkflow } from '../store/workflows.ts';
import { UNATTENDED_TRIGGERS } from '../vocabulary.ts';
import { isForTeamOf } from './published.ts';

export async function requireServiceUser(sql: Sql, email: string): Promise<User> {
  const user = await findUserByEmail(sql, normalEmail(email));
  if (user?.isService && user.disabledAt === null) return user;

  throw new CountersignError(
    'unprocessable',
    `"Run as" must name an enabled service user, and ${email} is none. Add one with \`countersign user add EMAIL --service\`.`,
  );
}

/** Why this user could start no run of the workflow. */
export function whyNotRunAs(
  { settings, now }: Parts<'settings' | 'now'>,
  user: User,
  workflow: Workflow,
): string | undefined {
  const { collection } = workflow;

  if (collection !== '' && !grantsOf(settings, user, 'direct', now()).can(collection, 'read'))
    return `${user.email} has the role "${user.role}", which cannot read "${collection}", so no run would start.`;
  if (!isForTeamOf({ workflow }, user))
    return `${user.email} is in none of this workflow's teams, so no run would start.`;

  return undefined;
}

/** `true` switches a schedule or a watch on with the options that it last had. Options that cannot work are refused. */
export async function withCheckedOptions(
  core: Parts<'settings' | 'database' | 'now'>,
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

  const context = checkContextOf(core.settings, core.database.catalog(), [], []);
  const [finding] = checkTriggerOptions({ ...published.workflow, triggers: resolved }, context);
  if (finding)
    throw new CountersignError('unprocessable', `${finding.message} ${finding.suggestion ?? ''}`.trim());

  for (const options of [resolved.schedule, resolved.watch]) {
    if (typeof options !== 'object') continue;

    const whyNot = whyNotRunAs(core, await requireServiceUser(sql, options.runAs), published.workflow);
    if (whyNot) throw new CountersignError('unprocessable', whyNot);
  }

  return { ...triggers, ...resolved };
}
