import type { Collection } from '../catalog.ts';
import type { CheckContext } from '../checks/context.ts';
import { STEP_TYPES, type StepType } from '../kinds/all.ts';
import { languageWith } from './language.ts';

const MAX_GUIDE_BYTES = 11_500;
const MAX_LIST_BYTES = 450;
const FOR_MORE = 'describeCollection gives the fields and relations of each.';

function bytesOf(text: string): number {
  return new TextEncoder().encode(JSON.stringify(text)).length;
}

/** As many as there is room for. */
function listOf(items: string[], room = MAX_LIST_BYTES): string {
  let used = 0;
  const shown = items.filter((item) => {
    used += bytesOf(item);

    return used <= room;
  });

  return shown.join(', ') + (shown.length < items.length ? ` and ${items.length - shown.length} more` : '');
}

function lineOn({ name, fields, relations }: Collection, { segments }: CheckContext): string {
  const columns = fields.map(({ name, type, isRequired, isPrimaryKey, enumValues }) =>
    [
      name,
      isRequired && '!',
      isPrimaryKey ? ' key' : type !== 'String' && ` ${enumValues?.join('|') ?? type}`,
    ]
      .filter(Boolean)
      .join(''),
  );
  const links = relations.map(
    ({ name, type, targetCollection }) => `${name}>${targetCollection}${type.endsWith('many') ? '[]' : ''}`,
  );
  const subsets = Object.hasOwn(segments, name) ? segments[name] : undefined;

  return `- ${name}: ${[columns.join(', '), links.join(', '), subsets?.length && `segments ${subsets.join(', ')}`].filter(Boolean).join('; ')}`;
}

function offersOf(context: CheckContext): string[] {
  const withForm = (name: string, collection: string, form = {}): string =>
    `${name}(${Object.keys(form).join(', ')})${collection && ` on ${collection}`}`;
  const lists = {
    Inboxes: context.inboxes,
    Roles: context.roles,
    Teams: context.teams,
    Calendars: context.calendars,
    'MCP connectors': context.connectors,
    'HTTP connectors': context.httpConnectors,
    Actions: context.actions.map(({ name, collection, form }) => withForm(name, collection, form)),
    Workflows: context.workflows.map(({ name, collection, inputs }) => withForm(name, collection, inputs)),
  };

  return Object.entries(lists).flatMap(([what, items]) =>
    items.length > 0 ? `${what}: ${listOf(items)}` : [],
  );
}

function usableTypesIn(context: CheckContext): StepType[] {
  const isSetUp: Partial<Record<StepType, boolean>> = {
    'trigger-action': context.actions.length > 0,
    'mcp-server': context.connectors.length > 0,
    http: context.httpConnectors.length > 0,
    email: context.hasEmail,
  };

  return STEP_TYPES.filter((type) => isSetUp[type] ?? true);
}

/** All that a model needs to write a workflow for this project. The tables' fields are left out where they do not fit. */
export function guideTo(context: CheckContext): string {
  const { collections } = context;
  const head = [languageWith(usableTypesIn(context)), '\n# This project', ...offersOf(context)].join('\n');
  const whole = [
    head,
    'Collections, with their fields (text unless marked; ! is needed to create a row) and relations:',
    ...collections.map((collection) => lineOn(collection, context)),
  ].join('\n');
  if (bytesOf(whole) <= MAX_GUIDE_BYTES) return whole;

  const names = collections.map(({ name }) => name);

  return `${head}\nCollections: ${listOf(names, MAX_GUIDE_BYTES - bytesOf(head))}. ${FOR_MORE}`;
}
