import type { Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

const RUNS_PER_BATCH = 20_000;

/** Text inside a JSON string has its quotes escaped, so each of these can only match a key. */
const REWORDINGS = [
  ['"selectedOption":', '"option":'],
  ['"awaitingInputReason":', '"reason":'],
  ['"answeredByAssistant":true', '"answeredVia":{"channel":"mcp","client":null}'],
  ['"escalationState":"escalating"', '"escalates":true'],
  ['"escalationState":"escalated"', '"escalates":true'],
];

const OPENER = `entry like '%"childrenWorkflowId":%' and entry not like '%"closesSubWorkflow":true%'`;

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const [batch] = await transaction.all<{ untilId: number | null }>(
    'select max(id) as until_id from (select id from runs where id > ? order by id limit ?) as batch',
    lastId,
    RUNS_PER_BATCH,
  );
  if (!batch?.untilId) return undefined;

  const reworded = REWORDINGS.reduce((text, [from, to]) => `replace(${text}, '${from}', '${to}')`, 'entry');
  const opened = `replace(entry, '"childrenWorkflowId":', '"opensWorkflow":true,"childrenWorkflowId":')`;

  for (const [entry, condition] of [
    [reworded, `${reworded} <> entry`],
    [opened, OPENER],
  ]) {
    await transaction.all(
      `update run_steps set entry = ${entry} where run_id > ? and run_id <= ? and ${condition}`,
      lastId,
      batch.untilId,
    );
  }

  return batch.untilId;
}

/** Stores a run's state and its entries in the engine's own words, and no longer in those that callers see. */
export const plainWords: Migration = {
  name: 'plain-words',
  convert,
  statements: () => [
    `update runs set state = case state when 'pending' then 'queued' when 'loading' then 'held' else 'parked' end
     where ended_at is null`,
    // Those of release 0.1.0 did not say all that they can do. Each that is alive reports again within a second.
    `delete from runtimes where capabilities not like '%"httpConnectors":%'`,
  ],
};
