name: ship
collection: orders
steps:
  - { id: ship, type: update-data, set: { shipments: "${{ record.shipments + 1 }}" } }
  - { id: end, type: end }
