import type { ListQuery } from '../../data/records.ts';
import type { ScopeUser } from '../../definition/expression.ts';
import type { FormField } from '../../definition/form-schema.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';

type Id = string | number;

export interface UploadedFile {
  name: string;
  mimeType: string;
  size: number;
  /** In hex. */
  sha256: string;
  buffer: Buffer;
}

export interface RecordPage {
  records: Values[];
  recordIds: string[];
  totalCount?: number;
}

/** Without `pagination`, a list has every match, and is refused past 1,000. */
export interface ActionQuery extends Omit<ListQuery, 'within' | 'sort' | 'pagination'> {
  sort?: { field: string; ascending?: boolean };
  pagination?: { size: number; number?: number };
}

/** A message, or a plain object for the workflow's later steps. */
type Returned = string | Record<string, unknown> | undefined;

/** The company's data as the user, with the grants of a workflow's step. Each write is audited. */
export interface ActionData {
  get(collection: string, id: Id): Promise<Values | undefined>;
  list(collection: string, query?: ActionQuery): Promise<RecordPage>;
  listRelated(collection: string, id: Id, relation: string, query?: ActionQuery): Promise<RecordPage>;
  create(collection: string, values: Values): Promise<Values>;
  update(collection: string, id: Id, values: Values): Promise<Values>;
  delete(collection: string, ids: Id[]): Promise<number>;
  associate(collection: string, id: Id, relation: string, targetId: Id): Promise<void>;
  dissociate(collection: string, id: Id, relation: string, targetIds: Id[]): Promise<number>;
  /** Its reads lock their records, and its writes commit together unless `work` throws. Any other write commits alone. */
  transaction<Result>(work: (data: ActionData) => Result | Promise<Result>): Promise<Result>;
}

export interface ActionSubject {
  /** None for a global action. */
  records: Values[];
  recordIds: string[];
  user: ScopeUser;
}

export type ActionValues = { [name: string]: Value | UploadedFile | ActionValues[] };

export interface ActionContext extends ActionSubject {
  values: ActionValues;
  data: ActionData;
  /** Null outside a workflow. */
  runId: number | null;
  /** The same for every attempt at one approval request or one visit to a workflow's step. */
  idempotencyKey: string;
  /** Aborted at the time limit. */
  signal: AbortSignal;
  /** Throws an `ActionRefusal`, for a file that imports nothing. */
  refuse(message: string): never;
}

export type ActionForm = { [name: string]: Partial<Omit<FormField, 'of'>> & { of?: ActionForm } };

export interface ActionDefinition {
  name: string;
  collection: string;
  /** Default: `single`. */
  scope?: 'single' | 'bulk' | 'global';
  description?: string;
  form?: ActionForm | ((values: Values, subject: ActionSubject) => ActionForm | Promise<ActionForm>);
  /** Running it again with the same `idempotencyKey` is harmless. */
  idempotent?: boolean;
  run(context: ActionContext): Returned | Promise<Returned>;
}

export type Action = ActionDefinition & Required<Pick<ActionDefinition, 'scope' | 'idempotent'>>;

export function defineAction(action: ActionDefinition): ActionDefinition {
  return action;
}

/** Its message is shown to the caller. The text of any other error goes only to the operator's log. */
export class ActionRefusal extends CountersignError {
  constructor(message: string) {
    super('action_failed', message);
  }
}
