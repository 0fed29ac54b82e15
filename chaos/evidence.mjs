import { spawnSync } from 'node:child_process';
import { MAIN } from '../bench/rig/processes.mjs';
import { evidenceOfErrands } from './errands.mjs';

export const runCommand = (dir, ...args) =>
  spawnSync(process.execPath, [MAIN, ...args, '--dir', dir], { encoding: 'utf8' });

function lookUpBy(field, items) {
  const groups = new Map();
  for (const item of items)
    groups.set(Number(item[field]), [...(groups.get(Number(item[field])) ?? []), item]);

  return (key) => groups.get(key) ?? [];
}

/** All that an outsider can see: the company's tables, the service's record, the HTTP API and `audit verify`. */
export async function gatherEvidence(world) {
  const { api, company, service, dir } = world;

  return {
    errands: await evidenceOfErrands(world),
    accounts: await company.query(
      `select id, balance, coalesce(booked, 0)::int as booked
       from accounts left join (select account as id, sum(amount) as booked from ledger group by 1) as sums using (id)`,
    ),
    rowsOf: lookUpBy('id', await company.query('select * from jobs')),
    ledgerOf: lookUpBy('job', await company.query('select * from ledger where job is not null')),
    marksOf: lookUpBy('job', await company.query('select * from marks')),
    keysOf: service.keysOf,
    runsOf: lookUpBy('selectedRecordId', await api.everyItem('/api/runs')),
    entriesOf: lookUpBy(
      'runId',
      (await api.everyItem('/api/activity?type=write')).filter(({ runId }) => runId),
    ),
    verified: runCommand(dir, 'audit', 'verify'),
  };
}
