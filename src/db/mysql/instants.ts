import type { PoolConnection } from 'mysql2/promise';

/** No zone's clocks have gone back by more. */
const MARGIN_SECONDS = 3 * 3600;

/** A parameter that the statement converts from UTC to the session's zone. */
export class Instant {
  readonly text: string;
  readonly second: number;

  constructor(iso: string) {
    this.text = iso.replace('T', ' ').replace('Z', '');
    this.second = Math.floor(Date.parse(iso) / 1000);
  }
}

export async function hasFixedZone(connection: PoolConnection): Promise<boolean> {
  const [rows] = await connection.query(
    `select 1 from dual where left(@@time_zone, 1) in ('+', '-') or @@time_zone = 'UTC'
       or (@@time_zone = 'SYSTEM' and @@system_time_zone = 'UTC')`,
  );

  return Array.isArray(rows) && rows.length > 0;
}

/**
 * A TIMESTAMP is only ever given in the session's zone, where the hour that the clocks repeat names two instants.
 * A statement that holds such an instant runs under today's offset instead, so `now()` still reads the same.
 */
export async function withExactInstants<Result>(
  command: (text: string) => Promise<unknown>,
  instants: Instant[],
  run: () => Promise<Result>,
): Promise<Result> {
  const nearChange = instants
    .filter(({ second }) => Number.isFinite(second))
    .map(
      ({ second }) => `timestampdiff(second, from_unixtime(${second - MARGIN_SECONDS}),
        from_unixtime(${second + MARGIN_SECONDS})) <> ${2 * MARGIN_SECONDS}`,
    );
  if (nearChange.length === 0) return run();

  const rows = await command(`select 1 from dual where ${nearChange.join(' or ')}`);
  if (!Array.isArray(rows) || rows.length === 0) return run();

  await command(`set @countersign_zone = @@time_zone, time_zone = concat(if(now() < utc_timestamp(), '-', '+'),
    time_format(sec_to_time(abs(timestampdiff(second, utc_timestamp(), now()))), '%H:%i'))`);

  try {
    return await run();
  } finally {
    await command('set time_zone = @countersign_zone');
  }
}
