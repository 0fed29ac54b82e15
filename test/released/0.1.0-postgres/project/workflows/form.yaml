name: form
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: ask, type: guideline, prompt: Why?, form: { reason: { required: true } } }
  - { id: note, type: update-data, set: { note: "${{ steps.ask.reason }}" } }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end, output: "${{ steps.visit.visits }}" }
