import { z } from 'zod';
import type { Provisioning } from '../../access/directory.ts';
import type { Author } from '../../audit/log.ts';
import type { Parts } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { lock } from '../../store/migrate.ts';
import type { Sql } from '../../store/sql.ts';
import { type Attributes, keyIn, without } from './attributes.ts';
import { CORE, listResponse, MAX_RESULTS } from './discovery.ts';
import { patched, patchSchema } from './patch.ts';
import { matches, parseFilter, parsePath } from './paths.ts';
import { type ResourceType, read, type Stored } from './resources.ts';

const querySchema = z.object({
  filter: z.string().optional(),
  startIndex: z.coerce.number().int().default(1),
  count: z.coerce.number().int().default(MAX_RESULTS),
  attributes: z.string().optional(),
  excludedAttributes: z.string().optional(),
  sortBy: z.never('Sorting is not supported').optional(),
});

function namesIn(list: string | undefined): string[] {
  return list ? list.split(',').flatMap((path) => parsePath(path.trim())[0]?.name ?? []) : [];
}

function narrowed(resource: Attributes, query: z.output<typeof querySchema>): Attributes {
  const kept = ['schemas', 'id', ...namesIn(query.attributes)].map((name) => keyIn(resource, name));
  const unasked = query.attributes ? Object.keys(resource).filter((key) => !kept.includes(key)) : [];

  return without(resource, ...unasked, ...namesIn(query.excludedAttributes));
}

/** `/Users` or `/Groups`, as RFC 7644 §3 has them. */
export class Endpoint<Row extends Stored> {
  constructor(
    private readonly core: Parts<'settings' | 'store' | 'activity' | 'signals' | 'now' | 'url'>,
    private readonly type: ResourceType<Row>,
  ) {}

  async list(given: unknown): Promise<object> {
    const { store } = this.core;
    const query = read(querySchema, given);
    const filter = query.filter === undefined ? [] : parseFilter(query.filter);
    const found: Row[] = [];
    for (const row of await this.type.candidates(store, filter))
      if (filter.length === 0 || matches(await this.#resourceOf(store, row), filter)) found.push(row);

    const startIndex = Math.max(1, query.startIndex);
    const page = found.slice(startIndex - 1).slice(0, Math.max(0, Math.min(query.count, MAX_RESULTS)));
    const resources = await Promise.all(
      page.map(async (row) => narrowed(await this.#resourceOf(store, row), query)),
    );

    return listResponse(resources, found.length, startIndex);
  }

  async get(id: string, query: unknown): Promise<Attributes> {
    const { store } = this.core;

    return narrowed(await this.#resourceOf(store, await this.#require(store, id)), read(querySchema, query));
  }

  /** Without an id, a new one. */
  put(author: Author, id: string | undefined, body: unknown): Promise<Attributes> {
    return this.#change(author, async (provisioning) => {
      const { transaction } = provisioning;
      const before = id === undefined ? undefined : await this.#require(transaction, id);

      return this.#resourceOf(transaction, await this.type.save(provisioning, body, before));
    });
  }

  patch(author: Author, id: string, body: unknown): Promise<Attributes> {
    return this.#change(author, async (provisioning) => {
      const { transaction } = provisioning;
      const before = await this.#require(transaction, id);
      const after = patched(
        await this.type.attributesOf(transaction, before),
        read(patchSchema, body).Operations,
      );

      return this.#resourceOf(transaction, await this.type.save(provisioning, after, before));
    });
  }

  delete(author: Author, id: string): Promise<void> {
    return this.#change(author, async (provisioning) =>
      this.type.remove(provisioning, await this.#require(provisioning.transaction, id)),
    );
  }

  locationOf(id: unknown): string {
    return `${this.core.url()}/scim/v2/${this.type.name}s/${id}`;
  }

  #change<Result>(author: Author, work: (provisioning: Provisioning) => Promise<Result>): Promise<Result> {
    return this.core.store.transaction(async (transaction) => {
      await lock(transaction, 'users');
      transaction.afterCommit(() => this.core.signals.refreshPages());

      return work({ accounts: this.core, transaction, author });
    });
  }

  async #require(sql: Sql, id: string): Promise<Row> {
    const [row] = z.uuid().safeParse(id).success
      ? await this.type.candidates(sql, [{ path: [{ name: 'id' }], value: id }])
      : [];
    if (!row) throw new CountersignError('not_found', `There is no such ${this.type.name.toLowerCase()}.`);

    return row;
  }

  async #resourceOf(sql: Sql, row: Row): Promise<Attributes> {
    const attributes = await this.type.attributesOf(sql, row);

    return {
      schemas: [
        `${CORE}:${this.type.name}`,
        ...Object.keys(attributes).filter((key) => key.startsWith('urn:')),
      ],
      id: row.id,
      ...attributes,
      meta: {
        resourceType: this.type.name,
        created: new Date(row.createdAt).toISOString(),
        lastModified: new Date(row.updatedAt).toISOString(),
        location: this.locationOf(row.id),
      },
    };
  }
}
