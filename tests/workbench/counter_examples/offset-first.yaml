name: seed 2
bug: offset-first
stock: {CAFE: {available: 1, warehouse: north}, MATE: {available: 5, warehouse: south}, CACAU: {available: 8, warehouse: north}, SAMPLE: {available: 1, warehouse: south}}
slots: {sul: 1}
manual: true
operator: true
steps:
  - place: {id: F, customer: customer F, region: norte, currency: USD, payment_token: refund_fails, lines: [{sku: CACAU, quantity: 2, unit_price: '7.00'}, {sku: UNKNOWN, quantity: 1, unit_price: '1.10'}]}
  - relay: orders
  - deliver: {to: payments, events: [F/PedidoCriado]}
  - claim: payments
  - wait: 5m
  - crash: {role: payments, at: before_commit}
