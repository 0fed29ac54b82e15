import type { z } from 'zod';
import type { Actor } from '../access/actor.ts';
import type { Visitor } from '../access/single-sign-on.ts';
import type { Core } from '../core.ts';
import type { Operation } from './operation.ts';
import type { Declared } from './registry.ts';

/** What signing in and out needs from the door. */
export interface Browser extends Visitor {
  /** Throws if another site's page could have made the request. */
  assertNotForged(): void;
  keepSession(secret: string): void;
  forgetSession(): void;
}

export interface Request {
  core: Core;
  /** Reading it throws in an operation that is open to anyone and was called with no credential. */
  actor: Actor;
  /** Aborted when the caller has gone. */
  signal?: AbortSignal;
  /** Absent when the call carries a token. */
  browser?: Browser;
}

export type Handler<Of extends Operation> = (
  request: Request,
  input: z.output<Of['input']>,
) => Promise<z.input<Of['output']>>;

/** The compiler holds that every declared operation has its handler. */
export type Handlers<Names extends keyof Declared = keyof Declared> = {
  [Name in Names]: Handler<Declared[Name]>;
};
