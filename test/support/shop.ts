/** A small company for tests: its sample data, settings and users. */
export const SHOP_SQL = `
  create table customers (
    id integer primary key, name text not null, country text, risk integer, status text,
    visits integer not null default 0, balance decimal(12, 2), note text, password_hash text
  );
  create table orders (
    id integer primary key, customer_id integer not null,
    total decimal(10, 2) not null, status text not null,
    foreign key (customer_id) references customers (id)
  );
  create table vouchers (code text primary key, uses integer not null default 0);
  create table ledgers (id bigint primary key, uses integer not null default 0);
  insert into customers (id, name, country, risk, status, balance, password_hash) values
    (1, 'Ana Sample', 'PT', 90, 'pending', 99.50, 'hash-of-ana'),
    (2, 'Ben Sample', 'FR', 10, 'pending', 1000.00, 'hash-of-ben'),
    (3, 'Cleo Sample', 'FR', 80, 'verified', 5, 'hash-of-cleo');
  insert into orders values (1, 1, 20.00, 'paid'), (2, 1, 1500.00, 'paid'), (3, 2, 7.25, 'paid');
  insert into vouchers (code) values ('007'), ('7');
  insert into ledgers (id) values (9007199254740992), (9007199254740993);
`;

export const SHOP_SETTINGS = {
  receipts: true,
  collections: {
    customers: {
      hiddenFields: ['password_hash'],
      segments: { unverified: { field: 'status', operator: 'Equal', value: 'pending' } },
    },
  },
  roles: {
    admin: {
      collections: { '*': { can: ['read', 'create', 'update', 'delete'] } },
      actions: { '*': { can: ['trigger', 'approve'] } },
    },
    support: { collections: { '*': { can: ['read', 'update-in-workflow'] } } },
    reader: { collections: { '*': { can: ['read'] } } },
    local: {
      collections: {
        customers: {
          can: ['read', 'update-in-workflow'],
          scope: { field: 'country', operator: 'Equal', value: '${{ user.tags.country }}' },
        },
      },
    },
  },
  teams: { operations: { inboxes: ['reviews'] }, finance: { inboxes: ['payments'] } },
  limits: { triggersPerMinute: 10_000, webhookPerMinute: 10_000 },
};

export const ALL_TRIGGERS = { manual: true, webhook: true, mcp: true, fallbackInbox: 'reviews' };

/** A workflow on customers with every trigger on. An `end` step is added unless the last one is. */
export function flow(steps, rest = {}) {
  const ending = steps.at(-1).type === 'end' ? [] : [{ id: 'end', type: 'end' }];

  return { collection: 'customers', triggers: ALL_TRIGGERS, steps: [...steps, ...ending], ...rest };
}

export const VISIT = {
  id: 'visit',
  type: 'update-data',
  mode: 'auto',
  set: { visits: '${{ record.visits + 1 }}' },
};
export const ASK = { id: 'ask', type: 'guideline', title: 'Have a look' };
