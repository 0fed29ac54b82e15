import type { Path } from '../definition/cel/template.ts';
import type { CheckContext, Finding } from '../definition/check.ts';
import { checkName, checkNames } from '../definition/checks/context.ts';
import { checkUserUse } from '../definition/checks/expressions.ts';
import {
  expressionsOf,
  type Rule,
  type Target,
  usesInRule,
  verbOf,
  WRITE_VERBS,
} from '../definition/rules.ts';
import { toSafeError } from '../errors.ts';
import type { Settings } from './settings.ts';

function isOnRows(target: Target): boolean {
  return WRITE_VERBS.some((verb) => verb in target);
}

/** Nothing for a collection that does not exist, which is reported by itself. */
function fieldsOf(target: Target, { collections }: CheckContext): string[] | undefined {
  const { name } = verbOf(target);
  const meant = collections.filter((each) => name === '*' || each.name === name);

  return meant.length > 0
    ? [...new Set(meant.flatMap(({ fields }) => fields.map((field) => field.name)))]
    : undefined;
}

function checkTarget(target: Target, context: CheckContext, path: Path): Finding[] {
  const { verb, name } = verbOf(target);
  const among = (kind: string, names: string[]): Finding[] =>
    name === '*' ? [] : checkName(kind, name, names, [...path, verb]);

  if (verb === 'action')
    return among(
      'action',
      context.actions.map((action) => action.name),
    );
  if (verb === 'connector')
    return among('connector', [...context.connectors, ...(context.httpConnectors ?? [])]);

  const fields = fieldsOf(target, context);

  return [
    ...among(
      'collection',
      context.collections.map((each) => each.name),
    ),
    ...(fields ? checkNames('field', target.fields, fields, [...path, 'fields']) : []),
  ];
}

function checkExpression({ on }: Rule, source: string, context: CheckContext, path: Path): Finding[] {
  try {
    return usesInRule(source).flatMap((use) => {
      const [variable, field] = use;
      if (variable === 'user' || variable === 'now') return checkUserUse(use, path);

      const targets = on.filter((target) => isOnRows(target) !== (variable === 'values'));
      if (targets.length === 0) {
        const suggestion = 'A row has "before" and "after", and a call has "values".';

        return { path, message: `Nothing that this rule is on has "${variable}".`, suggestion };
      }

      const fields =
        variable === 'values' ? [] : targets.flatMap((target) => fieldsOf(target, context) ?? []);

      return fields.length > 0 ? checkName('field', field, fields, path) : [];
    });
  } catch (error) {
    return [{ path, message: toSafeError(error).message }];
  }
}

export function checkRules({ rules }: Settings, context: CheckContext): Finding[] {
  return Object.entries(rules).flatMap(([name, rule]) => {
    const path = ['rules', name];
    const { on, approval } = rule;

    return [
      ...on.flatMap((target, at) =>
        checkTarget(target, context, [...path, 'on', ...(on.length > 1 ? [at] : [])]),
      ),
      ...expressionsOf(rule).flatMap((each) =>
        checkExpression(rule, each.source, context, [...path, ...each.path]),
      ),
      ...checkName('inbox', approval?.inbox, context.inboxes, [...path, 'approval', 'inbox']),
      ...checkNames('role', approval?.roles, context.roles ?? [], [...path, 'approval', 'roles']),
    ];
  });
}
