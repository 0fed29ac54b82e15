name: choice
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - {
      id: pick,
      type: condition,
      mode: manual,
      prompt: Go on?,
      options: [{ answer: Go }, { answer: Stop, next: end }],
    }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end, output: "${{ steps.visit.visits }}" }
