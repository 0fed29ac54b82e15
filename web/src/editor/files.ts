import type { Workflow } from '../../../src/definition/workflow.ts';
import { api } from '../server/api.ts';
import { asDraft } from './model/yaml.ts';

/** The bytes go to the server as they are, since the file says itself which encoding it has. The workflow keeps its name. */
export async function readBpmn(file: File, into: Workflow): Promise<Workflow> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const { definition } = await api.convertFromBpmn({ base64, collection: into.collection });

  return { ...into, ...asDraft(definition), name: into.name };
}
