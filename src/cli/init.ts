import { resolve } from 'node:path';
import { writeProject } from '../config/init.ts';
import { likelyPersonalIn } from '../config/likely-personal.ts';
import { likelyRelationsIn } from '../config/likely-relations.ts';
import { likelySecretsIn, mayHoldSecret, type Secrets, withoutSecrets } from '../config/likely-secrets.ts';
import { firstCollection } from '../config/starter-files.ts';
import { listChoices } from '../data/choices.ts';
import { READS_ALL } from '../data/query/filter.ts';
import type { CompanyDatabase, Records } from '../data/records.ts';
import type { Catalog, Collection } from '../definition/catalog.ts';
import { counted } from '../definition/counts.ts';
import { fullName } from '../definition/masks/mask.ts';
import type { Values } from '../definition/value.ts';
import { toSafeError } from '../errors.ts';
import type { DirOption } from './command.ts';
import { inspect, sayHowToOfferViews } from './inspect.ts';

const SAMPLE_PAGE = { size: 50, number: 1 };

/** The texts of its first rows. */
async function sampleOf(records: Records, { name, fields: all }: Collection): Promise<Values[]> {
  const fields = all
    .filter((field) => mayHoldSecret(field) && field.type !== 'Binary')
    .map((field) => field.name);
  if (fields.length === 0) return [];

  try {
    return (await records.list(name, { fields, pagination: SAMPLE_PAGE })).records.map(
      ({ values }) => values,
    );
  } catch (error) {
    console.log(`The rows of ${name} were not searched for secrets. ${toSafeError(error).message}`);

    return [];
  }
}

async function survey(
  database: CompanyDatabase,
): Promise<{ catalog: Catalog; secrets: Secrets; recordId?: string }> {
  const catalog = database.catalog();
  const records = database.as(READS_ALL);
  const samples = new Map<string, Values[]>();
  for (const collection of catalog.collections.values())
    samples.set(collection.name, await sampleOf(records, collection));

  const secrets = likelySecretsIn(catalog, samples);
  const first = firstCollection(withoutSecrets(catalog, secrets));
  const page = first && (await records.list(first.name, { pagination: { size: 1, number: 1 } }));

  return { catalog, secrets, recordId: page?.records[0]?.id };
}

function report(offered: Catalog, { collections, fields }: Secrets): void {
  const relations = likelyRelationsIn(offered);
  const guesses = relations.filter(({ isGuess }) => isGuess).length;
  const personal = likelyPersonalIn(offered).map(fullName);

  console.log(`Found ${counted(offered.collections.size, 'collection')}.`);
  for (const { name, reason } of offered.leftOut) console.log(`Left out ${name}: ${reason}`);
  sayHowToOfferViews(offered);

  if (collections.length > 0)
    console.log(
      `Left out what looks like a table of secrets: ${collections.join(', ')}. See hiddenCollections in countersign.yaml.`,
    );
  if (fields.length > 0)
    console.log(
      `Hid what looks like a secret: ${fields.map(fullName).join(', ')}. See hiddenFields in countersign.yaml.`,
    );
  if (relations.length > 0)
    console.log(
      `Declared ${counted(relations.length - guesses, 'relation')} from the columns' names, and suggested ${guesses} more. See relations in countersign.yaml.`,
    );
  if (personal.length > 0)
    console.log(
      `These look personal: ${listChoices(personal)}. To mask them, uncomment maskedFields in countersign.yaml.`,
    );
}

export async function init(options: DirOption & { database: string }): Promise<void> {
  const dir = resolve(options.dir);
  const { catalog, secrets, recordId } = await inspect(dir, { url: options.database }, survey);

  for (const file of writeProject(dir, options.database, catalog, recordId, secrets))
    console.log(`Wrote ${file}`);
  report(withoutSecrets(catalog, secrets), secrets);
  console.log('\nNext: `npx countersign serve`, which prints a link that creates the first admin.');
}
