import { type CountersignError, hasCode } from '../../errors.ts';
import { missingMigrations } from '../../store/migrate.ts';
import type { Chore } from './chores.ts';

/** During a rolling upgrade, a newer process migrates the store beneath those that are still running. */
export function migrationWatch(): { chore: Chore; outdated: Promise<CountersignError> } {
  let report: (error: CountersignError) => void = () => {};
  const outdated = new Promise<CountersignError>((resolve) => {
    report = resolve;
  });
  const chore: Chore = {
    name: 'migrations',
    everyMs: 2000,
    async perform({ store }) {
      await missingMigrations(store).catch((error: unknown) =>
        hasCode(error, 'unprocessable') ? report(error) : Promise.reject(error),
      );
    },
  };

  return { chore, outdated };
}
