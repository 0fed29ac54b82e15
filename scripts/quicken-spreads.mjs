// On Node 20, `{ ...a, b }` gives each result a shape of its own, which makes it and all code that reads it slow.
// V8 does that only where the spread comes first, so this puts one that adds nothing before it, in the built server.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';

const NOTHING = '...null, ';

function* leadingSpreads(node) {
  const [first, second] = node.type === 'ObjectExpression' ? node.properties : [];
  if (first?.type === 'SpreadElement' && second && first.argument.raw !== 'null') yield first.start;

  for (const child of Object.values(node))
    if (child && typeof child === 'object') yield* leadingSpreads(child);
}

for (const name of readdirSync('dist', { recursive: true })) {
  if (!name.endsWith('.js') || /^web\b/.test(name)) continue;

  const path = join('dist', name);
  const code = readFileSync(path, 'utf8');
  const starts = [...leadingSpreads(parseAst(code))].sort((one, other) => one - other);
  const pieces = [0, ...starts].map((start, index) => code.slice(start, starts[index]));

  if (starts.length > 0) writeFileSync(path, pieces.join(NOTHING));
}
