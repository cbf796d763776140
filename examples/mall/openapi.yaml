openapi: 3.0.3
info: {title: 示例商城（订单、物流、短信）, version: "1"}
security: [{key: []}]
paths:
  /orders:
    get:
      operationId: listOrders
      parameters: [{$ref: "#/components/parameters/buyer"}]
      responses:
        "200":
          description: 这位买家的订单
          content:
            application/json:
              schema:
                properties:
                  list: {type: array, items: {$ref: "#/components/schemas/Order"}}
  /orders/{id}:
    get:
      operationId: getOrder
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/buyer"}]
      responses:
        "200":
          description: 订单
          content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
  /orders/{id}/receiver:
    put:
      operationId: setReceiver
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/buyer"}]
      requestBody: {$ref: "#/components/requestBodies/Receiver"}
      responses: {"204": {description: 已修改}}
  /orders/{id}/cancel:
    post:
      operationId: cancelOrder
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/buyer"}]
      responses: {"204": {description: 已取消}}
  /orders/{id}/claims:
    post:
      operationId: createClaim
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/buyer"}]
      requestBody:
        content:
          application/json:
            schema:
              required: [type, goods]
              properties:
                type: {type: string, enum: [REFUND, SWAP]}
                remark: {type: string, maxLength: 100}
                goods:
                  type: array
                  items:
                    required: [sku, count]
                    properties: {sku: {type: string}, count: {type: integer}}
      responses: {"204": {description: 已受理}}
  /policy:
    get:
      operationId: getPolicy
      responses:
        "200":
          description: 售后规则
          content:
            application/json:
              schema:
                properties:
                  addressUntil: {type: string}
                  returnDays: {type: integer}
  /waybills/{number}:
    get:
      operationId: getWaybill
      parameters: [{$ref: "#/components/parameters/number"}]
      responses:
        "200":
          description: 物流轨迹
          content:
            application/json:
              schema:
                properties:
                  traces:
                    type: array
                    items:
                      properties: {time: {type: string, format: date-time}, desc: {type: string}}
  /waybills/{number}/receiver:
    put:
      operationId: redirectWaybill
      parameters: [{$ref: "#/components/parameters/number"}]
      requestBody: {$ref: "#/components/requestBodies/Receiver"}
      responses: {"204": {description: 已改派}}
  /sms:
    post:
      operationId: sendSms
      requestBody:
        content:
          application/json:
            schema:
              required: [mobile, content]
              properties: {mobile: {type: string}, content: {type: string}}
      responses: {"204": {description: 已发送}}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    number: {name: number, in: path, required: true, schema: {type: string}}
    buyer: {name: buyer, in: query, required: true, schema: {type: string}}
  requestBodies:
    Receiver:
      content: {application/json: {schema: {$ref: "#/components/schemas/Receiver"}}}
  schemas:
    Receiver:
      required: [name, mobile, address]
      properties:
        name: {type: string, maxLength: 20}
        mobile: {type: string}
        address: {type: string}
    Order:
      properties:
        id: {type: string}
        buyer: {type: string}
        status: {type: string, enum: [WAIT_PAY, WAIT_SEND, SENT, SIGNED, CLOSED]}
        amount: {type: number, description: 元}
        cost: {type: number, description: 进货成本；登记文件没有列出，所以导购不读}
        created: {type: string, format: date-time}
        signed: {type: string, format: date-time, nullable: true}
        receiver: {$ref: "#/components/schemas/Receiver"}
        express:
          nullable: true
          properties: {company: {type: string}, number: {type: string}}
        goods:
          type: array
          items:
            properties:
              sku: {type: string}
              title: {type: string}
              price: {type: number}
              count: {type: integer}
              claimed: {type: integer}
