function addressOf(proxy: string | undefined): string {
  return proxy && !proxy.includes('://') ? `http://${proxy}` : (proxy ?? '');
}

/** Sends this process's requests through the proxy that the environment names, save those for `localhost`. */
export async function honourProxy(env: NodeJS.ProcessEnv): Promise<void> {
  const read = (name: string): string | undefined => env[name.toLowerCase()] || env[name];
  const [httpProxy, httpsProxy] = [read('HTTP_PROXY'), read('HTTPS_PROXY')].map(addressOf);
  const exempt = read('NO_PROXY')?.trim() ?? '';
  if ((!httpProxy && !httpsProxy) || exempt === '*') return;

  const { Agent, EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead.
  const options = { httpProxy, httpsProxy, noProxy: `localhost,${exempt}`, proxyTunnel: false };
  const proxied = new EnvHttpProxyAgent(options);

  // It stays an `Agent`: oidc-provider makes another of its class, to see and refuse a connection to a private address.
  setGlobalDispatcher(new Agent().compose(() => (request, handler) => proxied.dispatch(request, handler)));
}
