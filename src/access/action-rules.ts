import type { Role, Settings } from '../config/settings.ts';
import type { User } from '../store/users.ts';
import { own, type Route } from './grants.ts';
import { whyNoDefaultForAction } from './unmatched-rules.ts';

type Rule = Role['actions'][string];

const NOTHING: Rule = { can: [] };

export function actionRuleOf(settings: Settings, user: User, action: string): Rule {
  const rules = own(settings.roles, user.role)?.actions ?? {};
  if (whyNoDefaultForAction(settings, rules, action)) return NOTHING;

  return own(rules, action) ?? rules['*'] ?? NOTHING;
}

/** Adds the cause to a refusal, where that is a mistake in the settings. */
export function withCause(refusal: string, settings: Settings, user: User, action: string): string {
  const cause = whyNoDefaultForAction(settings, own(settings.roles, user.role)?.actions ?? {}, action);

  return cause ? `${refusal} ${cause}` : refusal;
}

export function mayTrigger(settings: Settings, user: User, action: string, route: Route): boolean {
  const { can } = actionRuleOf(settings, user, action);

  return can.includes('trigger') || (route === 'workflow' && can.includes('trigger-in-workflow'));
}

/** `approve` covers the requests of others, and `self-approve` one's own. */
export function whyNotApproveAction(
  settings: Settings,
  user: User,
  action: string,
  requesterIds: number[],
): string | undefined {
  const { can } = actionRuleOf(settings, user, action);

  if (requesterIds.includes(user.id)) {
    return can.includes('self-approve')
      ? undefined
      : `You asked for the action "${action}", so someone else must approve it.`;
  }

  return can.includes('approve')
    ? undefined
    : withCause(`Your role may not approve the action "${action}".`, settings, user, action);
}
