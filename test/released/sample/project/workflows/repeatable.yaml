name: repeatable
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: act, type: trigger-action, mode: auto, action: visit-once }
  - { id: end, type: end }
