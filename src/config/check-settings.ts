import { type Catalog, type Collection, isCoveredBy } from '../definition/catalog.ts';
import type { Path } from '../definition/cel/template.ts';
import type { CheckContext, Finding } from '../definition/check.ts';
import { checkName, named, namesOf } from '../definition/checks/context.ts';
import { checkTemplates, checkUserUse } from '../definition/checks/expressions.ts';
import { checkFilter } from '../definition/checks/filter.ts';
import type { Filter } from '../definition/filter.ts';
import type { Value } from '../definition/value.ts';
import { checkConcealedField } from './check-masks.ts';
import { checkRules } from './check-rules.ts';
import { isRuleFor, type Role, type Settings, teamEntry } from './settings.ts';

const EVERY = '*';

/** A filter in the settings is applied outside any run, so its expressions see only `user` and `now`. */
function checkSettingsFilter(
  filter: Filter | undefined,
  targets: Collection[],
  context: CheckContext,
  path: Path,
): Finding[] {
  return [
    ...targets.flatMap((collection) => checkFilter(filter, collection, context.collections, path)),
    ...checkTemplates(filter as Value | undefined, path, (use, place) => [
      ...checkName('variable', use[0], ['user', 'now'], place),
      ...checkUserUse(use, place, { hasChannel: false }),
    ]),
  ];
}

function whyLeftOut({ name, reason, needsKey }: Catalog['leftOut'][number], path: Path): Finding {
  const suggestion = 'To offer it read-only, add "key" with the columns that tell its rows apart.';

  return { path, message: `"${name}" is not a collection: ${reason}.`, ...(needsKey && { suggestion }) };
}

function checkCollections(settings: Settings, catalog: Catalog, context: CheckContext): Finding[] {
  const whole = [...catalog.collections.values()];

  return Object.entries(settings.collections).flatMap(([name, { hiddenFields, segments }]) => {
    const path = ['collections', name];
    const collection = named(whole, name);
    const leftOut = named(catalog.leftOut, name);
    if (!collection && leftOut) return [whyLeftOut(leftOut, path)];
    if (!collection) return checkName('collection', name, namesOf(whole), path);

    const visible = context.collections.filter((each) => each.name === name);

    return [
      ...hiddenFields.flatMap((field, index) =>
        checkConcealedField(field, collection, 'hidden', [...path, 'hiddenFields', index]),
      ),
      ...Object.entries(segments).flatMap(([segment, filter]) =>
        checkSettingsFilter(filter, visible, context, [...path, 'segments', segment]),
      ),
    ];
  });
}

export function checkRelations(settings: Settings, { unfitRelations = [], leftOut }: Catalog): Finding[] {
  const toNoCollection = Object.entries(settings.collections).flatMap(([collection, { relations }]) =>
    Object.entries(relations).flatMap(([name, { to }]) => {
      const table = named(leftOut, to);

      return table && !table.needsKey
        ? whyLeftOut(table, ['collections', collection, 'relations', name, 'to'])
        : [];
    }),
  );
  const unfit = unfitRelations.map(({ collection, name, key, reason }) => ({
    path: ['collections', collection, 'relations', name, ...(key ? [key] : [])],
    message: reason,
  }));

  return [...unfit, ...toNoCollection];
}

export function checkHiddenCollections(
  { hiddenCollections }: Settings,
  { collections, leftOut }: Catalog,
): Finding[] {
  return hiddenCollections.flatMap((entry, index) =>
    leftOut.some(({ name }) => isCoveredBy(entry, name))
      ? []
      : checkName('collection', entry, [...collections.keys()], ['hiddenCollections', index]),
  );
}

function checkRoleCollections(role: Role, context: CheckContext, parent: Path): Finding[] {
  return Object.entries(role.collections).flatMap(([name, { scope }]) => {
    const path = [...parent, 'collections', name];
    const targets = context.collections.filter((each) => isRuleFor(role.collections, name, each.name));

    return [
      ...(name === EVERY ? [] : checkName('collection', name, namesOf(context.collections), path)),
      ...checkSettingsFilter(scope, targets, context, [...path, 'scope']),
    ];
  });
}

function checkRoleActions(role: Role, context: CheckContext, parent: Path): Finding[] {
  return Object.entries(role.actions).flatMap(([name, { requireApproval }]) => {
    const path = [...parent, 'actions', name];
    const filter = typeof requireApproval === 'object' ? requireApproval : undefined;
    const targets = context.actions
      .filter((action) => isRuleFor(role.actions, name, action.name))
      .flatMap((action) => named(context.collections, action.collection) ?? []);

    return [
      ...(name === EVERY ? [] : checkName('action', name, namesOf(context.actions), path)),
      ...checkSettingsFilter(filter, [...new Set(targets)], context, [...path, 'requireApproval']),
    ];
  });
}

export function checkRoles(settings: Settings, context: CheckContext): Finding[] {
  return Object.entries(settings.roles).flatMap(([name, role]) => [
    ...checkRoleCollections(role, context, ['roles', name]),
    ...checkRoleActions(role, context, ['roles', name]),
  ]);
}

function checkNotify({ notify, teams }: Settings, { inboxes }: CheckContext): Finding[] {
  const choices = [...inboxes, ...Object.keys(teams).map(teamEntry)];

  return Object.keys(notify).flatMap((name) =>
    checkName(name.startsWith(teamEntry('')) ? 'team' : 'inbox', name, choices, ['notify', name]),
  );
}

/** `whole` still has the hidden fields; the context does not. */
export function checkSettings(settings: Settings, whole: Catalog, context: CheckContext): Finding[] {
  return [
    ...checkCollections(settings, whole, context),
    ...checkRelations(settings, whole),
    ...checkHiddenCollections(settings, whole),
    ...checkRoles(settings, context),
    ...checkRules(settings, context),
    ...checkNotify(settings, context),
  ];
}
