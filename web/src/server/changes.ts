import { notifications } from '@mantine/notifications';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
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

/** Stays pending until the screen shows what the server now holds, whether the change went through or not. */
export function useChange<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  outcomes: Outcomes<Result> = {},
): UseMutationResult<Result, Error, Input> {
  return useMutation({ mutationFn: send, ...outcomes, onSettled: () => cache.invalidateQueries() });
}
