import type { Workflow } from '../../../src/definition/workflow.ts';
import { api } from '../server/api.ts';
import { asDraft } from './model/yaml.ts';

export interface Pool {
  id: string;
  name: string;
}

/** The bytes go to the server as they are, since the file says itself which encoding it has. */
async function base64Of(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());

  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export async function poolsOf(file: File): Promise<Pool[]> {
  return (await api.listBpmnPools({ base64: await base64Of(file) })).pools;
}

/** The workflow keeps its name. */
export async function readBpmn(file: File, into: Workflow, pool?: string): Promise<Workflow> {
  const { definition } = await api.convertFromBpmn({
    base64: await base64Of(file),
    fallbackCollection: into.collection,
    pool,
  });

  return { ...into, ...asDraft(definition), name: into.name };
}
