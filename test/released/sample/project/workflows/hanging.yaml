name: hanging
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: act, type: trigger-action, mode: auto, action: visit-now, values: { ending: hang } }
  - { id: end, type: end }
