# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Send statement
description: Emails a customer a table of their orders between two days.
collection: customers
inputs:
  after: { type: date, required: true }
  before: { type: date, required: true }
  locale: { enum: [en-GB, de-DE, fr-FR], default: en-GB }
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - id: orders
    type: query
    relation: orders
    filter:
      aggregator: And
      conditions:
        - { field: placed_on, operator: After, value: "${{ inputs.after }}" }
        - { field: placed_on, operator: Before, value: "${{ inputs.before }}" }
    sort: { field: placed_on }

  - id: send
    type: email
    to: ${{ record.email }}
    subject: Your statement
    markdown: |
      Dear ${{ record.name }},

      | Order | Date | Amount |
      | ----- | ---- | -----: |
      ${{ steps.orders.records.map(order, [
        order.reference,
        format(order.placed_on, "long", { "locale": inputs.locale }),
        format(order.total, order.currency, { "locale": inputs.locale })
      ]) }}

      [Your account](https://example.com/customers/${{ record.id }})

  - { id: sent, type: end }
