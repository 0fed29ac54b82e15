name: two-votes
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - id: visit
    type: update-data
    set: { visits: "${{ record.visits + 1 }}" }
    approval: { inbox: reviews, count: 2 }
  - { id: end, type: end }
