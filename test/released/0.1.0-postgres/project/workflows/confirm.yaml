name: confirm
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: read, type: get-data }
  - { id: note, type: update-data, set: { note: "Seen by ${{ steps.read.name }}" } }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end, output: "${{ steps.visit.visits }}" }
