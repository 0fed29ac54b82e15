import { flow, SHOP_SETTINGS, SHOP_SQL } from './shop.ts';

export const SWEEP = {
  update: 'holds',
  where: { field: 'status', operator: 'Equal', value: 'open' },
  set: { status: 'closed', amount: 0, fee: 0 },
};

/** A workflow `sweep` that closes so many rows. Their `fee` is masked for all but the admin. */
export function sweepProject(count: number) {
  const admin = { collections: { '*': { can: ['read', 'update', 'propose'], reveal: ['fee'] } } };

  return {
    sql: `${SHOP_SQL}
      create table holds (id integer primary key, status text, amount decimal(10, 2), fee integer);
      with recursive counted(id) as (select 1 union all select id + 1 from counted where id < ${count})
      insert into holds select id, 'open', 1.5, 77 from counted;`,
    workflows: { sweep: flow([{ id: 'close', type: 'change', writes: [SWEEP] }], { collection: undefined }) },
    settings: {
      collections: { holds: { maskedFields: { fee: {} } } },
      roles: { ...SHOP_SETTINGS.roles, admin },
      teams: { operations: { inboxes: ['reviews'] }, finance: {} },
    },
  };
}
