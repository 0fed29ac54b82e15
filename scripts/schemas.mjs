// Rewrites schemas/ from the built package: npm run build && node scripts/schemas.mjs
import { writeFileSync } from 'node:fs';
import { jsonSchemaFiles } from '../dist/config/json-schemas.js';

for (const [name, text] of Object.entries(jsonSchemaFiles())) {
  writeFileSync(new URL(`../schemas/${name}`, import.meta.url), text);
}
