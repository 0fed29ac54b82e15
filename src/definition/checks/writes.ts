import { type Collection, inTwoDatabases } from '../catalog.ts';
import { isOneExpression, type Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { aimOf, WRITE_KINDS, type WriteTemplate } from '../write-template.ts';
import { type CheckContext, checkName, named, namesOf } from './context.ts';
import { checkNumberField } from './fields.ts';
import { checkFilter } from './filter.ts';
import { checkOneOf, refuseKeys } from './keys.ts';
import { checkWrite } from './values.ts';

function checkSet({ set = {} }: WriteTemplate, collection: Collection): Finding[] {
  return Object.entries(set).flatMap(([name, value]) => checkWrite(name, value, collection, ['set', name]));
}

function checkIncrement({ set = {}, increment = {} }: WriteTemplate, collection: Collection): Finding[] {
  return Object.entries(increment).flatMap(([name, amount]) => {
    const path = ['increment', name];
    if (Object.hasOwn(set, name)) {
      return { path, message: `"${name}" is both set and incremented.`, suggestion: 'Keep one of them.' };
    }
    if (amount === null)
      return { path, message: `"${name}" has no amount.`, suggestion: 'Give it a number.' };

    const findings = checkNumberField(name, 'increment', collection, path);

    return findings.length > 0 ? findings : checkWrite(name, amount, collection, path);
  });
}

function checkAim(write: WriteTemplate, collection: Collection, collections: Collection[]): Finding[] {
  if (write.where) {
    return [
      ...refuseKeys(write, ['id', 'each'], '"where" says which records are meant'),
      ...checkFilter(write.where, collection, collections, ['where']),
    ];
  }
  if (write.id !== undefined) return [];

  return [
    {
      path: [],
      message: 'This write does not say which record it is for.',
      suggestion: 'Add "id", such as id: "${{ record.id }}".',
    },
  ];
}

function checkCreation(write: WriteTemplate, collection: Collection): Finding[] {
  const missing = collection.fields.filter(
    ({ name, isRequired }) => isRequired && !Object.hasOwn(write.set ?? {}, name),
  );

  return [
    ...refuseKeys(write, ['id'], 'a new record gets its id from the database or from "set"'),
    ...refuseKeys(write, ['where'], 'it finds records that exist already'),
    ...refuseKeys(write, ['increment'], 'a new record has nothing to add to'),
    ...(write.each === undefined
      ? []
      : refuseKeys(write, ['as'], 'with "each" there are several new records')),
    ...checkSet(write, collection),
    ...missing.map(({ name }) => ({
      path: write.set ? ['set'] : [],
      message: `A new record of ${collection.name} needs "${name}".`,
      suggestion: 'Add it to "set".',
    })),
  ];
}

function checkUpdate(write: WriteTemplate, collection: Collection): Finding[] {
  const isEmpty = Object.keys({ ...write.set, ...write.increment }).length === 0;

  return [
    ...refuseKeys(write, ['as'], 'it names a record that "create" makes'),
    ...(isEmpty
      ? [{ path: [], message: 'This write changes nothing.', suggestion: 'Add "set" or "increment".' }]
      : []),
    ...checkSet(write, collection),
    ...checkIncrement(write, collection),
  ];
}

function checkDeletion(write: WriteTemplate): Finding[] {
  return refuseKeys(write, ['as', 'set', 'increment'], 'the record is deleted');
}

const CHECKS = { create: checkCreation, update: checkUpdate, delete: checkDeletion };

function checkEach({ each }: WriteTemplate): Finding[] {
  if (typeof each !== 'string' || isOneExpression(each)) return [];

  return [
    {
      path: ['each'],
      message: '"each" takes a list.',
      suggestion: 'Write one expression, such as "${{ steps.lines.records }}".',
    },
  ];
}

function checkDatabase(write: WriteTemplate, earlier: WriteTemplate[], collections: Collection[]): Finding[] {
  const [first, ...others] = [...earlier, write].flatMap(
    (each) => named(collections, aimOf(each).collection) ?? [],
  );
  const own = others.at(-1);
  if (!first || !own || first.database === own.database) return [];

  const suggestion = 'Give each database a step of its own.';

  return [{ path: [aimOf(write).kind], message: inTwoDatabases(first.name, own.name), suggestion }];
}

function checkOne(write: WriteTemplate, earlier: WriteTemplate[], { collections }: CheckContext): Finding[] {
  const unclear = checkOneOf(write, WRITE_KINDS, 'update: COLLECTION');
  if (unclear.length > 0) return unclear;

  const { kind, collection: name } = aimOf(write);
  const collection = named(collections, name);
  if (!collection) return checkName('collection', name, namesOf(collections), [kind]);

  const findings = [
    ...checkDatabase(write, earlier, collections),
    ...checkEach(write),
    ...(kind === 'create' ? [] : checkAim(write, collection, collections)),
    ...CHECKS[kind](write, collection),
  ];
  if (write.as === undefined || earlier.every(({ as }) => as !== write.as)) return findings;

  const message = `Two new records are both called "${write.as}".`;

  return [...findings, { path: ['as'], message, suggestion: 'Rename one of them.' }];
}

export function checkWrites(writes: WriteTemplate[], context: CheckContext, parent: Path): Finding[] {
  return writes.flatMap((write, index) =>
    checkOne(write, writes.slice(0, index), context).map((finding) => ({
      ...finding,
      path: [...parent, index, ...finding.path],
    })),
  );
}
