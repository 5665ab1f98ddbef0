name: a counter-example for one order
bug: timeout-as-decline
stock: {CAFE: {available: 2, warehouse: north}, MATE: {available: 4, warehouse: south}, CACAU: {available: 1, warehouse: north}}
slots: {sul: 1}
manual: true
steps:
  - place: {id: A, customer: customer A, region: sul, currency: USD, payment_token: card A, lines: [{sku: MATE, quantity: 3, unit_price: '12.55'}, {sku: CAFE, quantity: 1, unit_price: '24.90'}, {sku: CACAU, quantity: 1, unit_price: '7.00'}, {sku: CAFE, quantity: 1, unit_price: '24.90'}]}
  - relay: orders
  - deliver: {to: payments, events: [A/PedidoCriado]}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 0, lose: reply}
  - relay: payments
