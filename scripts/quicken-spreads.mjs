// On Node 20, `{ ...a, b }` gives each result a shape of its own, which makes it and all code that reads it slow.
// V8 does that only where the spread comes first, so this puts one that adds nothing before it.
import { parseAst } from 'vite';

const NOTHING = '...null, ';

function* leadingSpreads(node) {
  const [first, second] = node.type === 'ObjectExpression' ? node.properties : [];
  if (first?.type === 'SpreadElement' && second && first.argument.raw !== 'null') yield first.start;

  for (const child of Object.values(node))
    if (child && typeof child === 'object') yield* leadingSpreads(child);
}

export function quickenSpreads(code) {
  const starts = [...leadingSpreads(parseAst(code))].sort((one, other) => one - other);

  return [0, ...starts].map((start, index) => code.slice(start, starts[index])).join(NOTHING);
}
