import type { Collection } from '../catalog.ts';
import type { Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import type { Form, OutsideForm } from '../form.ts';
import { suggestionFor } from '../suggest.ts';

/** What a workflow may name. Plain JSON, so that the browser can check as the server does. */
export interface CheckContext {
  collections: Collection[];
  segments: Record<string, string[]>;
  teams: string[];
  inboxes: string[];
  roles: string[];
  calendars: string[];
  /** The MCP servers. */
  connectors: string[];
  httpConnectors: string[];
  hasEmail: boolean;
  actions: { name: string; collection: string; idempotent?: boolean; form?: OutsideForm }[];
  workflows: { name: string; collection: string; inputs?: Form }[];
}

export function namesOf(items: { name: string }[]): string[] {
  return items.map((item) => item.name);
}

export function named<Item extends { name: string }>(
  items: Item[],
  name: string | undefined,
): Item | undefined {
  return items.find((item) => item.name === name);
}

export function segmentsOf({ segments }: Pick<CheckContext, 'segments'>, collection: string): string[] {
  return new Map(Object.entries(segments)).get(collection) ?? [];
}

/** No finding if the name is absent or is one of the choices. */
export function checkName(
  kind: string,
  name: string | null | undefined,
  choices: string[],
  path: Path,
): Finding[] {
  if (name === undefined || name === null || choices.includes(name)) return [];

  return [{ path, message: `Unknown ${kind} "${name}".`, suggestion: suggestionFor(name, choices) }];
}

export function checkNames(
  kind: string,
  names: string[] | undefined,
  choices: string[],
  path: Path,
): Finding[] {
  return (names ?? []).flatMap((name, index) => checkName(kind, name, choices, [...path, index]));
}

export function checkRelation(name: string | undefined, collection: Collection, path: Path): Finding[] {
  return checkName(`${collection.name} relation`, name, namesOf(collection.relations), path);
}

export function checkField(name: string | undefined, collection: Collection, path: Path): Finding[] {
  return checkName(`${collection.name} field`, name, namesOf(collection.fields), path);
}
