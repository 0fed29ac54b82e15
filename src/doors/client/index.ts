import type { Call, InputOf, OutputOf } from '../../operations/operation.ts';
import { type Declared, OPERATIONS } from '../../operations/registry.ts';
import { type ClientOptions, callOverHttp } from './call.ts';

export { CountersignError, type ErrorCode } from '../../errors.ts';
export type { ClientOptions } from './call.ts';
export { type ChangeListener, watchChanges } from './events.ts';
export { sendUpload } from './upload.ts';

export type Input<Name extends keyof Declared> = InputOf<Declared[Name]>;
export type Output<Name extends keyof Declared> = OutputOf<Declared[Name]>;

type Method<Name extends keyof Declared> =
  Record<string, never> extends Input<Name>
    ? (input?: Input<Name>, options?: Parameters<Call>[2]) => Promise<Output<Name>>
    : (input: Input<Name>, options?: Parameters<Call>[2]) => Promise<Output<Name>>;

/** One method for each operation. Every failure is a `CountersignError`. */
export type Client = { [Name in keyof Declared]: Method<Name> };

export function createClient(options: ClientOptions): Client {
  const call = callOverHttp(options);
  const methods = OPERATIONS.map((operation) => [
    operation.name,
    (input: unknown, callOptions: Parameters<Call>[2]) => call(operation, input, callOptions),
  ]);

  return Object.fromEntries(methods) as Client;
}
export { type ConsentRequest, grantScopes, readConsentRequest } from './consent.ts';
