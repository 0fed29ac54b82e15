const RECONNECT_MS = 3000;

export interface ChangeListener {
  /** Something may have changed, or a change may have been missed: read again. */
  onChange(): void;
  onConnection?(isConnected: boolean): void;
}

/** For a browser with a session. Returns the function that stops watching. */
export function watchChanges(url: string, listener: ChangeListener): () => void {
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function connect(): void {
    source = new EventSource(`${url.replace(/\/+$/, '')}/api/events`);
    source.onmessage = () => listener.onChange();
    source.onopen = () => {
      listener.onConnection?.(true);
      listener.onChange();
    };
    // A browser gives up for good on an answer such as a proxy's 502, so reconnecting is not left to it.
    source.onerror = () => {
      source.close();
      listener.onConnection?.(false);
      timer = setTimeout(connect, RECONNECT_MS);
    };
  }

  connect();

  return () => {
    clearTimeout(timer);
    source.close();
  };
}
