import { z } from 'zod';
import { testCaseSchema } from '../definition/test-case.ts';
import { workflowSchema } from '../definition/workflow.ts';
import { settingsSchema } from './settings.ts';
import { caseList } from './test-files.ts';

function toFile(title: string, schema: z.ZodType): string {
  const jsonSchema = z.toJSONSchema(schema, {
    io: 'input',
    reused: 'ref',
    // The draft that editors' YAML support understands best.
    target: 'draft-7',
    override({ jsonSchema: part }) {
      // An address may be written as ${NAME}.
      if (part.format === 'uri') part.format = undefined;
    },
  });

  return `${JSON.stringify({ title, ...jsonSchema }, null, 2)}\n`;
}

/** The text of each JSON Schema, by file name. */
export function jsonSchemaFiles(): Record<string, string> {
  return {
    'settings.schema.json': toFile('Countersign settings', settingsSchema),
    'test.schema.json': toFile('Countersign test', z.union([testCaseSchema, caseList])),
    'workflow.schema.json': toFile('Countersign workflow', workflowSchema),
  };
}
