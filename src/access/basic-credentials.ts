/** The `Authorization` header of RFC 7617. */
export function basicCredentials(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/**
 * RFC 6749 §2.3.1 has a client's credentials form-encoded, but not every provider decodes them. Encoding only what
 * decoding would alter suits both kinds.
 */
export function clientCredentials(id: string, secret: string): string {
  return basicCredentials(
    id.replace(/[%+:]|[^ -~]/gu, encodeURIComponent),
    secret.replace(/[%+]|[^ -~]/gu, encodeURIComponent),
  );
}
