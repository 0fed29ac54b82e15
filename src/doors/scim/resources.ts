import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isEmail, normalEmail } from '../../access/accounts.ts';
import {
  type Provisioning,
  removeGroup,
  removePerson,
  saveGroup,
  savePerson,
} from '../../access/directory.ts';
import { CountersignError } from '../../errors.ts';
import {
  type DirectoryGroup,
  type DirectoryUser,
  listDirectoryGroups,
  listDirectoryUsers,
  listMemberIds,
} from '../../store/directory.ts';
import type { Sql } from '../../store/sql.ts';
import { type Attributes, isAttributes, valueIn, without } from './attributes.ts';
import { type Comparison, requiredOf } from './paths.ts';

export interface Stored {
  id: string;
  createdAt: number;
  updatedAt: number;
}

/** What Users and Groups differ in. */
export interface ResourceType<Row extends Stored> {
  name: 'User' | 'Group';
  /** At least those that match. */
  candidates(sql: Sql, filter: Comparison[]): Promise<Row[]>;
  attributesOf(sql: Sql, row: Row): Promise<Attributes>;
  save(provisioning: Provisioning, given: unknown, before?: Row): Promise<Row>;
  remove(provisioning: Provisioning, row: Row): Promise<void>;
}

const text = z.string().regex(/^[^\0]{1,500}$/, 'must have 1 to 500 characters');
/** Entra sends "True" and "False". */
const flag = z.union([z.boolean(), z.stringbool({ truthy: ['true'], falsy: ['false'] })]);

const userSchema = z.object({
  userName: text,
  externalId: text.nullish(),
  active: flag.nullish(),
  emails: z.array(z.looseObject({ value: z.string().nullish(), primary: flag.nullish() })).nullish(),
});

const groupSchema = z.object({
  displayName: text,
  externalId: text.nullish(),
  members: z.array(z.object({ value: text })).nullish(),
});

export function read<Schema extends z.ZodObject>(schema: Schema, given: unknown): z.output<Schema> {
  const named = Object.fromEntries(Object.keys(schema.shape).map((name) => [name, valueIn(given, name)]));
  const { data, error } = schema.safeParse(named);
  if (error) throw new CountersignError('invalid_input', z.prettifyError(error));

  return data;
}

function stamped({ accounts }: Provisioning, before: Stored | undefined): Stored {
  const now = accounts.now();

  return { id: before?.id ?? randomUUID(), createdAt: before?.createdAt ?? now, updatedAt: now };
}

function emailOf({ userName, emails }: z.output<typeof userSchema>): string {
  const given = [emails?.find(({ primary }) => primary)?.value, emails?.[0]?.value, userName];
  const email = given.map((each) => normalEmail(each ?? '')).find(isEmail);
  if (email) return email;

  throw new CountersignError('invalid_input', 'Give an email address, in "emails" or as "userName".');
}

export const USERS: ResourceType<DirectoryUser> = {
  name: 'User',

  candidates: (sql, filter) =>
    listDirectoryUsers(sql, {
      id: requiredOf(filter, 'id'),
      name: requiredOf(filter, 'userName')?.toLowerCase(),
      externalId: requiredOf(filter, 'externalId'),
    }),

  attributesOf: async (_sql, { attributes, isActive }) => ({ ...attributes, active: isActive }),

  async save(provisioning, given, before) {
    const sent = read(userSchema, given);
    const person = {
      ...stamped(provisioning, before),
      name: sent.userName.toLowerCase(),
      externalId: sent.externalId ?? null,
      email: emailOf(sent),
      isActive: sent.active ?? before?.isActive ?? true,
      userId: before?.userId ?? null,
      // Okta sends a password and groups with every new user. The provider checks the one, and Groups set the other.
      attributes: without(
        isAttributes(given) ? given : {},
        'schemas',
        'id',
        'meta',
        'active',
        'password',
        'groups',
      ),
    };
    await savePerson(provisioning, person);

    return person;
  },

  remove: removePerson,
};

export const GROUPS: ResourceType<DirectoryGroup> = {
  name: 'Group',

  candidates: (sql, filter) => listDirectoryGroups(sql, { id: requiredOf(filter, 'id') }),

  attributesOf: async (sql, { id, name, externalId }) => ({
    displayName: name,
    externalId: externalId ?? undefined,
    members: (await listMemberIds(sql, id)).map((value) => ({ value })),
  }),

  async save(provisioning, given, before) {
    const { displayName, externalId, members } = read(groupSchema, given);
    const group = { ...stamped(provisioning, before), name: displayName, externalId: externalId ?? null };
    await saveGroup(provisioning, group, members?.map(({ value }) => value) ?? []);

    return group;
  },

  remove: removeGroup,
};
