name: approved-action
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: act, type: trigger-action, mode: auto, action: visit }
  - { id: end, type: end }
