/** Whoever runs a command is the operator, and is told the cause that a caller would not be. */
export function explain(error: unknown): string {
  const { message, cause, code } = error as NodeJS.ErrnoException;

  if (!(cause instanceof Error)) return message || String(code);

  const reason = explain(cause);

  return message.includes(reason) ? message : `${message} (${reason})`;
}
