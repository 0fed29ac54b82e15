name: chased
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: look, type: guideline, prompt: Look., due: 1s, onOverdue: up, next: visit }
  - { id: up, type: escalation, inbox: managers }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end, output: "${{ steps.visit.visits }}" }
