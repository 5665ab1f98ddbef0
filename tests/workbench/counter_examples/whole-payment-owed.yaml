name: a counter-example for one order whose payment or parcel needs more than one call
bug: whole-payment-owed
stock: {CAFE: {available: 0, warehouse: north}}
slots: {sul: 1}
manual: true
steps:
  - place: {id: A, customer: customer A, region: sul, currency: USD, payment_token: part_refunded, lines: [{sku: CAFE, quantity: 1, unit_price: '24.90'}]}
  - relay: orders
  - deliver: {to: payments, events: [A/PedidoCriado]}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 0}
  - relay: payments
  - deliver: {to: inventory, events: [A/PagamentoAprovado]}
  - relay: inventory
  - deliver: {to: payments, events: [A/EstoqueIndisponivel]}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 1}
  - relay: payments
  - retry: {role: payments, key: A}
  - relay: payments
  - claim_one: {role: payments, key: A}
  - relay: payments
  - answer: {role: payments, key: A, claim: 2}
  - relay: payments
  - resolve: {role: payments, key: A, answer: PaidByOtherMeans, fields: {amount: '24.90'}}
  - relay: payments
