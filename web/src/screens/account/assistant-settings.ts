export function settingsFor(server: object): string {
  return JSON.stringify({ mcpServers: { countersign: server } }, null, 2);
}

export function settingsWithToken(serverUrl: string, token: string): string {
  return settingsFor({
    type: 'http',
    url: `${serverUrl}/mcp`,
    headers: { Authorization: `Bearer ${token}` },
  });
}
