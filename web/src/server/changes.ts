import { notifications } from '@mantine/notifications';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { hasCode } from '../../../src/errors.ts';
import { inPlainWords } from '../wording/errors.ts';
import { cache } from './cache.ts';

export function announce(message: string): void {
  notifications.show({ message, color: 'teal' });
}

export function announceFailure(error: Pick<Error, 'message'>): void {
  notifications.show({ message: inPlainWords(error), color: 'red', autoClose: 10_000 });
}

interface Outcomes<Result> {
  onSuccess?(result: Result): void;
  onError?(error: Error): void;
}

/**
 * Stays pending until the screen shows what the server now holds, whether the change went through or not. Until
 * then, `mutate` does nothing.
 */
export function useChange<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  outcomes: Outcomes<Result> = {},
): UseMutationResult<Result, Error, Input> {
  const isUnderWay = useRef(false);
  const change = useMutation({
    mutationFn: send,
    ...outcomes,
    async onSettled() {
      await cache.invalidateQueries();
      isUnderWay.current = false;
    },
  });

  return {
    ...change,
    mutate(...given) {
      if (isUnderWay.current) return;

      isUnderWay.current = true;
      change.mutate(...given);
    },
  };
}

function newKey(): string {
  // `randomUUID` is missing on a page that is served without TLS.
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/**
 * Sends a request under one idempotency key, so that pressing again after a lost reply repeats nothing. Only once
 * the person has been told that it failed, and has changed it, is it a new request.
 */
export function useOnce() {
  const last = useRef<{ key: string; failed?: string }>({ key: newKey() });

  return async <Request, Result>(
    request: Request,
    send: (keyed: Request & { idempotencyKey: string }) => Promise<Result>,
  ): Promise<Result> => {
    const text = JSON.stringify(request);
    if ((last.current.failed ?? text) !== text) last.current = { key: newKey() };

    try {
      return await send({ ...request, idempotencyKey: last.current.key });
    } catch (error) {
      if (hasCode(error, 'action_failed')) last.current.failed = text;
      throw error;
    }
  };
}
