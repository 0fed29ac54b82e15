// Reads what a built checkout offers to outside programs. To pin a release:
// `node test/released/read-surface.mjs CHECKOUT > test/released/VERSION/surface.json`
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const keyed = (items, keyOf, valueOfItem) =>
  Object.fromEntries(items.map((item) => [keyOf(item), valueOfItem(item)]));

function commandSurface(command) {
  const input = ({ argChoices }, isRequired) => ({ isRequired, enum: argChoices });

  return {
    arguments: { ...command.registeredArguments.map((argument) => input(argument, argument.required)) },
    flags: keyed(
      command.options,
      (option) => option.long,
      (option) => ({ ...input(option, option.mandatory), short: option.short, takesValue: option.required }),
    ),
    commands: keyed(command.commands, (each) => each.name(), commandSurface),
  };
}

/** From the declarations, since types are exported too. */
function exportedNames(file) {
  const declarations = readFileSync(file.replace(/\.js$/, '.d.ts'), 'utf8');
  const listed = [...declarations.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(([, list]) =>
    list.split(','),
  );
  const declared = [...declarations.matchAll(/^export (?:declare )?\w+ (\w+)/gm)].map(([, name]) => name);

  return [...listed.map((item) => item.trim().split(' ').at(-1)).filter(Boolean), ...declared];
}

export async function readSurface(checkout) {
  const load = (file) => import(pathToFileURL(resolve(checkout, 'dist', file)).href);
  const { bin, exports } = JSON.parse(readFileSync(resolve(checkout, 'package.json'), 'utf8'));
  const { TOOLS } = await load('operations/registry.js');
  const { listingOf } = await load('doors/mcp/listing.js');
  const { openApiDocument } = await load('doors/http/openapi.js');
  const { createProgram } = await load('cli/program.js');
  const { createClient } = await load('doors/client/index.js');
  const { paths, components } = openApiDocument('http://localhost');

  return {
    tools: keyed(TOOLS, (tool) => tool.name, listingOf),
    openApi: { paths, components },
    bin: Object.keys(bin),
    exports: keyed(
      Object.keys(exports),
      (entry) => entry,
      (entry) => exportedNames(resolve(checkout, exports[entry])),
    ),
    clientMethods: Object.keys(createClient({ url: 'http://localhost' })),
    program: commandSurface(createProgram()),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(JSON.stringify(await readSurface(process.argv[2])));
