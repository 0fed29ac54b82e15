/** On made-up tables. A test runs the two together. */
export const EXAMPLE_WORKFLOW = `name: Give credit
description: Credits a customer. Above 100, a manager approves.
collection: customers
inputs:
  amount: {type: number, required: true, min: 1}
steps:
  - id: credit
    type: update-data
    mode: auto
    prompt: Credit \${{ inputs.amount }} to \${{ record.name }}?
    require: {that: record.status == "active", message: The customer is not active., otherwise: refused}
    approval: {inbox: finance, roles: [manager], count: "\${{ inputs.amount > 100 ? 1 : 0 }}"}
    onDecline: refused
    set: {balance: "\${{ record.balance + inputs.amount }}"}
  - {id: done, type: end, output: {credited: true}}
  - {id: refused, type: end, output: {credited: false}}`;

export const EXAMPLE_TESTS = `- name: A large credit needs a manager
  record: "1"
  given: {customers: {"1": {status: active, balance: 5}}}
  inputs: {amount: 200}
  script: [{step: credit, confirm: true, approvers: 1}]
  expect: {path: [credit, done], records: {customers: {"1": {balance: 205}}}}`;
