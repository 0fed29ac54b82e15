name: event
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: verdict, type: wait, event: verdict, key: "${{ record.id }}" }
  - id: visit
    type: update-data
    mode: auto
    set: { visits: "${{ record.visits + 1 }}", note: "${{ steps.verdict.data.note }}" }
  - { id: end, type: end }
