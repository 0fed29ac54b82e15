import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

/** The suite imports `fs.globSync`, which Node 20 lacks, for a command that these tests do not run. */
export function resolve(specifier, context, next) {
  if (specifier !== 'fs' || !context.parentURL?.includes('/conformance/dist/'))
    return next(specifier, context);

  return { url: 'data:text/javascript,export * from "node:fs"; export let globSync;', shortCircuit: true };
}
