name: repeatable
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: act, type: trigger-action, mode: auto, action: repeatable }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end, output: "${{ steps.visit.visits }}" }
