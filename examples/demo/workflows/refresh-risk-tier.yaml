# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refresh risk tier
description: Sets a customer's risk tier from their current risk score. Needs no person.
collection: customers
triggers: { manual: true, webhook: true, mcp: true, fallbackInbox: reviews }

steps:
  - id: before
    type: get-data
    title: Read the risk score
    fields: [risk_score, risk_tier]

  - id: save
    type: update-data
    mode: auto
    title: Save the tier
    set:
      risk_tier: "${{ record.risk_score > 70 ? 'high' : record.risk_score > 35 ? 'medium' : 'low' }}"

  - id: refreshed
    type: end
    title: Risk tier refreshed
    output:
      previousTier: ${{ steps.before.risk_tier }}
      tier: ${{ steps.save.risk_tier }}
