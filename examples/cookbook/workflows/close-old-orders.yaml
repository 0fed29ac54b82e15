# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Close old orders
description: Closes every paid order that was placed before a day.
inputs:
  before: { type: date, required: true }
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - id: close
    type: change
    title: Approve closing the orders
    approval: { inbox: finance }
    writes:
      - update: orders
        where:
          aggregator: And
          conditions:
            - { field: status, operator: Equal, value: paid }
            - { field: placed_on, operator: Before, value: "${{ inputs.before }}" }
        set: { status: closed }

  - { id: done, type: end }
