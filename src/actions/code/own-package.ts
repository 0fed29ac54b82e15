import * as nodeModule from 'node:module';
import { packaged } from '../../package.ts';

const NAME = 'countersign';
const IMPORTS_MORE_THAN_NODE = /(\bfrom|\bawait\s+import\s*\(|^import)\s*['"](?!node:)/m;

/** Node runs this in a thread of its own, from this text. */
function hookFor(entry: string): string {
  return `export const resolve = (specifier, context, next) =>
    specifier === '${NAME}' ? next(${JSON.stringify(entry)}, context) : next(specifier, context);`;
}

let isOffered = false;

function isInstalledFor(file: string): boolean {
  try {
    return Boolean(nodeModule.createRequire(file).resolve(NAME));
  } catch {
    return false;
  }
}

/** In a container, or with a global installation, the project has no copy of the package, and gets the running one. */
export function offerOwnPackage(file: string, source: string): void {
  if (isOffered || !IMPORTS_MORE_THAN_NODE.test(source) || isInstalledFor(file)) return;

  const entry = packaged('dist/index.js').href;
  nodeModule.register(`data:text/javascript,${encodeURIComponent(hookFor(entry))}`);
  isOffered = true;
}
