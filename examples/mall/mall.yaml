# daogou mall register examples/mall/mall.yaml
# 三个系统可以各有各的文件、地址和密钥；示例里是同一个服务。
services:
  orders: &example
    openapi: openapi.yaml
    url: http://127.0.0.1:8900
    credential: DAOGOU_MALL_KEY
  logistics: *example
  sms: *example

money: yuan
states: {WAIT_PAY: unpaid, WAIT_SEND: paid, SENT: shipped, SIGNED: received, CLOSED: cancelled}
kinds: {return: REFUND, exchange: SWAP}

# send 是“商城的参数: 导购的值”，read 是“导购的字段: 应答里的路径”。
tools:
  list_orders:
    service: orders
    operation: listOrders
    send: {buyer: openid}
    read:
      orders: list
      orders.order_no: id
      orders.owner: buyer
      orders.state: status
      orders.total: amount
      orders.placed_at: created
      orders.received_at: signed
      orders.name: receiver.name
      orders.phone: receiver.mobile
      orders.detail: receiver.address
      orders.carrier: express.company
      orders.waybill_no: express.number
      orders.items: goods
      orders.items.name: title
      orders.items.price: price
      orders.items.quantity: count
      orders.items.returned: claimed
  get_order:
    service: orders
    operation: getOrder
    send: {id: order_no, buyer: openid}
    read:
      order_no: id
      owner: buyer
      state: status
      total: amount
      placed_at: created
      received_at: signed
      name: receiver.name
      phone: receiver.mobile
      detail: receiver.address
      carrier: express.company
      waybill_no: express.number
      items: goods
      items.sku_id: sku
      items.name: title
      items.price: price
      items.quantity: count
      items.returned: claimed
  get_policy:
    service: orders
    operation: getPolicy
    read: {address_until: addressUntil, return_days: returnDays}
  update_address:
    service: orders
    operation: setReceiver
    send: {id: order_no, buyer: openid, name: name, mobile: phone, address: place}
  cancel_order:
    service: orders
    operation: cancelOrder
    send: {id: order_no, buyer: openid}
  request_return:
    service: orders
    operation: createClaim
    send:
      id: order_no
      buyer: openid
      type: kind
      remark: reason
      goods: items
      goods[].sku: sku_id
      goods[].count: quantity
  track_waybill:
    service: logistics
    operation: getWaybill
    send: {number: waybill_no}
    read: {events: traces, events.at: time, events.text: desc}
  update_waybill:
    service: logistics
    operation: redirectWaybill
    send: {number: waybill_no, name: name, mobile: phone, address: place}
  notify:
    service: sms
    operation: sendSms
    send: {mobile: phone, content: text}
