name: confirm
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - id: visit
    type: update-data
    prompt: Visit the customer whose note is "${{ record.note }}"?
    set: { visits: "${{ record.visits + 1 }}" }
  - { id: end, type: end }
