# yaml-language-server: $schema=../../../schemas/test.schema.json
name: Each customer gets a successor
workflow: Hand over customers
record: "90"
as: { role: support }
given:
  employees: { "90": { name: Sample leaver, status: active } }
  customers: { "1": { account_manager_id: 90 }, "2": { account_manager_id: 90 } }
script:
  - { step: choose, values: { successor: "3" } }
  - { step: choose, values: { successor: "4" } }
expect:
  path: [customers, each, remaining, leave, done]
  records:
    customers: { "1": { account_manager_id: 3 }, "2": { account_manager_id: 4 } }
    employees: { "90": { status: left } }
