import type { Driver } from './driver.ts';

/** Finds the driver that is to do a call, and has it done. */
export type Relay = <Result>(work: (driver: Driver) => Promise<Result>) => Promise<Result>;

/** A driver like this one, whose statements and transactions all pass through `relay`. */
export function relayed(driver: Driver, relay: Relay): Driver {
  return {
    ...driver,
    run: (statement) => relay((found) => found.run(statement)),
    scan: (statement) => relay((found) => found.scan(statement)),
    transaction: (work, options) => relay((found) => found.transaction(work, options)),
    autocommit:
      driver.autocommit && ((statement) => relay((found) => (found.autocommit ?? found.run)(statement))),
    version: driver.version && ((...moment) => relay(async (found) => found.version?.(...moment))),
  };
}
