name: nested
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: call, type: sub-workflow, workflow: confirm }
  - { id: end, type: end }
