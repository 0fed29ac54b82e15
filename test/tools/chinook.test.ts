import { describe, expect, test } from 'vitest';
import { onEachEngine } from '../data/databases.ts';
import { copyChinook, hasChinook } from '../support/chinook.ts';
import { startServer } from '../support/server.ts';

describe.skipIf(!hasChinook)('Chinook, read from ../shared/data where it is present', () => {
  onEachEngine((engine) => {
    const name = (pascalCase: string): string =>
      engine === 'postgres' ? pascalCase.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase() : pascalCase;

    test('the official client finds, creates, updates, links, unlinks and deletes', async () => {
      const server = await startServer({
        settings: { database: await copyChinook(engine), collections: {} },
      });
      const { call, client } = await server.admin.assistant();
      // The client checks results against the output schemas once it has listed them.
      await client.listTools();

      const { relations } = await call('describeCollection', { collectionName: name('Customer') });
      expect(relations).toContainEqual({
        name: name('Invoice'),
        type: 'one-to-many',
        targetCollection: name('Invoice'),
      });

      expect(
        await call('list', {
          collectionName: name('Customer'),
          search: 'LUÍS gonçalves',
          fields: [name('City')],
        }),
      ).toEqual({ records: [{ [name('City')]: 'São José dos Campos' }], recordIds: ['1'] });

      expect(
        await call('listRelated', {
          collectionName: name('Customer'),
          parentRecordId: 1,
          relationName: name('Invoice'),
          filters: { field: name('Total'), operator: 'GreaterThan', value: 5 },
          sort: { field: name('Total'), ascending: false },
          fields: [name('Total')],
          enableCount: true,
        }),
      ).toEqual({
        records: ['13.86', '8.91', '5.94'].map((total) => ({ [name('Total')]: total })),
        recordIds: ['327', '382', '143'],
        totalCount: 3,
      });

      const collectionName = name('Playlist');
      const playlist = (title: string) => ({
        record: { [name('PlaylistId')]: 19, [name('Name')]: title },
        recordId: '19',
      });
      expect(await call('create', { collectionName, attributes: { [name('Name')]: 'Sample' } })).toEqual(
        playlist('Sample'),
      );
      expect(
        await call('update', { collectionName, recordId: 19, attributes: { [name('Name')]: 'Été' } }),
      ).toEqual(playlist('Été'));

      const link = { collectionName, parentRecordId: '19', relationName: name('Track') };
      expect(await call('associate', { ...link, targetRecordId: 7 })).toMatchObject({ success: true });
      expect((await call('listRelated', link)).recordIds).toEqual(['7']);
      expect((await call('listRelated', { ...link, relationName: name('PlaylistTrack') })).recordIds).toEqual(
        ['19|7'],
      );
      expect((await call('dissociate', { ...link, targetRecordIds: [7, 8] })).message).toContain(
        'Removed 1 link.',
      );
      expect((await call('listRelated', link)).recordIds).toEqual([]);
      expect(await call('delete', { collectionName, recordIds: [19, 9999] })).toEqual({ deletedCount: 1 });

      expect((await server.activity(`type=write&collectionName=${collectionName}`)).reverse()).toMatchObject(
        ['create', 'update', 'associate', 'dissociate', 'delete'].map((action) => ({
          action,
          status: 'completed',
          channel: 'mcp',
          recordIds: ['19'],
        })),
      );
    });
  });
});
