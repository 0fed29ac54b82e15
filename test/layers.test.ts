import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** From low to high. A file imports only from its own layer and lower ones. */
const LAYERS = [
  'errors.ts package.ts retry.ts vocabulary.ts',
  'definition',
  'bpmn machine',
  'config mail.ts metrics.ts',
  'db',
  'store',
  'data',
  'access audit',
  'core.ts timing.ts under-way.ts effects actions forms',
  'tasks',
  'notices',
  'publishing',
  'runs',
  'runtime',
  'operations',
  'doors',
  'app.ts serve.ts mounted.ts mount.ts index.ts',
  'cli',
];

type Imports = Map<string, string[]>;

/** Imports of types count too: a reader must follow them as much as any other. */
function readImports(): Imports {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const importsOf = (file: string) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import\(?\s*)'(\.[^']*\.ts)'/g)].map(
      ([, target]) => posix.join(posix.dirname(file), target),
    );

  return new Map(files.map((file) => file.replaceAll('\\', '/')).map((file) => [file, importsOf(file)]));
}

function misplaced(imports: Imports): string[] {
  const layerOf = (file: string) =>
    LAYERS.findIndex((layer) => layer.split(' ').includes(file.split('/')[0]));

  return [...imports].flatMap(([file, targets]) =>
    layerOf(file) === -1
      ? [`${file} is in no layer`]
      : targets
          .filter((target) => layerOf(target) > layerOf(file))
          .map((target) => `${file} imports ${target}`),
  );
}

function circles(imports: Imports): string[] {
  const finished = new Set<string>();

  function visit(file: string, trail: string[]): string[] {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(' > ')];
    if (finished.has(file)) return [];

    const found = (imports.get(file) ?? []).flatMap((target) => visit(target, [...trail, file]));
    finished.add(file);

    return found;
  }

  return [...imports.keys()].flatMap((file) => visit(file, []));
}

test('imports point down the layers', () => expect(misplaced(readImports())).toEqual([]));

test('docs/architecture.md has every folder, in the order of the layers', () => {
  const table = readFileSync('docs/architecture.md', 'utf8').split('## Layers')[1]?.split('\n## ')[0] ?? '';
  const documented = [...table.matchAll(/^\|[^|]+\| `(\w+)\/`/gm)].map(([, folder]) => folder);

  expect(documented).toEqual(
    LAYERS.flatMap((layer) => layer.split(' ')).filter((name) => !name.endsWith('.ts')),
  );
});

test('no import leads back to its own file', () => expect(circles(readImports())).toEqual([]));

test('an upward import, a folder in no layer and a circle are all found', () => {
  const imports = readImports().set('errors.ts', ['definition/form.ts']).set('utils/misc.ts', []);

  expect(misplaced(imports)).toContain('errors.ts imports definition/form.ts');
  expect(misplaced(imports)).toContain('utils/misc.ts is in no layer');
  expect(circles(imports).join()).toMatch(/errors.ts > definition\/form.ts/);
});
