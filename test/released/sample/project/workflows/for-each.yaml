name: for-each
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: orders, type: query, relation: orders, sort: { field: id, ascending: true } }
  - { id: each, type: for-each, in: orders, workflow: ship }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end }
