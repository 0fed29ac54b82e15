import { notifications } from '@mantine/notifications';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { cache } from './cache.ts';

export function announce(message: string): void {
  notifications.show({ message, color: 'teal' });
}

export function announceFailure({ message }: { message: string }): void {
  notifications.show({ message, color: 'red', autoClose: 10_000 });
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

/** Names one request for as long as its component is drawn, so that pressing again after a lost reply repeats nothing. */
export function useIdempotencyKey(): string {
  // `randomUUID` is missing on a page that is served without TLS.
  return useState(() => crypto.getRandomValues(new Uint32Array(4)).join('-'))[0];
}
