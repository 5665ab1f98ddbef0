name: seed 12
bug: no-outbox
stock: {CAFE: {available: 2, warehouse: north}, MATE: {available: 1, warehouse: south}, CACAU: {available: 2, warehouse: north}, SAMPLE: {available: 1, warehouse: south}}
slots: {sul: 2}
manual: true
operator: true
steps:
  - place: {id: B, customer: customer B, region: carrier_refuses, currency: USD, payment_token: ok, lines: [{sku: CACAU, quantity: 1, unit_price: '7.00'}]}
  - crash: {role: orders, at: after_commit}
