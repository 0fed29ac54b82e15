/** Whoever runs a command is the operator, and is told the cause that a caller would not be. */
export function explain(error: unknown): string {
  const { message, cause, code } = error as NodeJS.ErrnoException;

  return cause instanceof Error ? `${message} (${explain(cause)})` : message || String(code);
}
