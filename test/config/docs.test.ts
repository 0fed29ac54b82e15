import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { checkProject } from '../../src/config/check.ts';
import { loadProject } from '../../src/config/project.ts';
import { settingsSchema } from '../../src/config/settings.ts';
import { sampleCatalog } from '../definition/sample-context.ts';
import { projectFolder } from './project-folder.ts';

const page = readFileSync('docs/settings.md', 'utf8');
const rows = [...page.matchAll(/^\| `([\w.]+)` +\| +(?:`(\w+)` +)?\|/gm)].map(([, key = '', shown]) => ({
  key,
  shown,
}));

function keysOf(schema: z.core.JSONSchema._JSONSchema, path: string[]): string[] {
  if (typeof schema === 'boolean' || schema.type !== 'object') return [path.join('.')];

  const children = schema.properties ?? { NAME: schema.additionalProperties ?? true };

  return Object.entries(children).flatMap(([key, child]) => keysOf(child, [...path, key]));
}

it('docs/settings.md lists exactly the keys of the schema', () => {
  const keys = keysOf(z.toJSONSchema(settingsSchema, { io: 'input' }), []);

  expect(rows.map(({ key }) => key).sort()).toEqual(keys.sort());
});

it('docs/settings.md gives the real defaults', () => {
  // A migration needs to know whether `receipts` was written, so its default is only declared.
  const defaults = {
    receipts: settingsSchema.shape.receipts.meta().default,
    ...settingsSchema.parse({ database: 'sqlite:shop.db' }),
  };

  for (const { key, shown } of rows) {
    if (shown) expect(defaults).toHaveProperty(key, JSON.parse(shown));
  }
});

it('the example of docs/settings.md passes the check', () => {
  const dir = projectFolder({ 'countersign.yaml': /```yaml\n(.*?)```/s.exec(page)?.[1] ?? '' });

  expect(checkProject(loadProject(dir, { DATABASE_URL: 'sqlite:shop.db' }), sampleCatalog, [])).toEqual([]);
});
