import type { Project } from '../config/project.ts';
import { databasesOf } from '../config/settings.ts';
import { listChoices } from '../data/choices.ts';
import { type DatabaseOptions, openDatabase } from '../data/open.ts';
import type { CompanyDatabase } from '../data/records.ts';
import type { Catalog } from '../definition/catalog.ts';

const QUERY_SECONDS = 30;

/** With every field, hidden ones too, and without creating anything. */
export async function inspect<Result>(
  dir: string,
  databases: Pick<DatabaseOptions, 'url' | 'databases' | 'keys' | 'relations' | 'hiddenCollections'>,
  read: (database: CompanyDatabase) => Promise<Result>,
): Promise<Result> {
  const warn = (message: string): void => console.error(message);
  const database = await openDatabase({
    ...databases,
    dir,
    hiddenFields: {},
    receipts: false,
    querySeconds: QUERY_SECONDS,
    warn,
  });

  return read(database).finally(() => database.close());
}

export function readCatalog({ dir, settings }: Pick<Project, 'dir' | 'settings'>): Promise<Catalog> {
  return inspect(dir, databasesOf(settings), async (database) => database.catalog());
}

export function sayHowToOfferViews({ leftOut }: Catalog): void {
  const keyless = leftOut.filter(({ needsKey }) => needsKey).map(({ name }) => name);
  if (keyless.length === 0) return;

  console.log(
    `Without a key, and so not offered: ${listChoices(keyless)}. To offer one read-only, name the columns that ` +
      `tell its rows apart in countersign.yaml: collections: { ${JSON.stringify(keyless[0])}: { key: [COLUMN] } }`,
  );
}
