name: a counter-example for one order whose payment or parcel needs more than one call
bug: confirm-before-reference-is-stored
stock: {CAFE: {available: 1, warehouse: north}}
slots: {sul: 1}
manual: true
steps:
  - place: {id: A, customer: customer A, region: sul, currency: USD, payment_token: two_step, lines: [{sku: CAFE, quantity: 1, unit_price: '24.90'}]}
  - relay: orders
  - deliver: {to: payments, events: [A/PedidoCriado]}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - cancel: A
  - relay: orders
  - deliver: {to: inventory, events: [A/PedidoCancelado]}
  - relay: inventory
  - deliver: {to: logistics, events: [A/PedidoCancelado]}
  - relay: logistics
  - deliver: {to: payments, events: [A/PedidoCancelado]}
  - relay: payments
  - answer: {role: payments, key: A, claim: 0}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 1}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 2}
  - relay: payments
  - answer: {role: payments, key: A, claim: 0}
  - relay: payments
