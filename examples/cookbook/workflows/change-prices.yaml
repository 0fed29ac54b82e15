# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Change prices
description: Sets the prices of plans from a spreadsheet, all or none.
inputs:
  prices:
    type: list
    required: true
    of:
      plan: { type: record, collection: plans, required: true }
      price: { type: number, required: true, min: 0.01, decimals: 2, label: New price }
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - id: reprice
    type: change
    title: Approve the new prices
    approval: { inbox: finance }
    writes:
      - update: plans
        each: ${{ inputs.prices }}
        id: ${{ item.plan }}
        set: { price: "${{ item.price }}" }

  - { id: changed, type: end }
