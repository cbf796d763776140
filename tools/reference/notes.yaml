# What the types cannot say, in Chinese. [[module:Type]] links to a model, and [[Name]] to one of `shapes`.

agent:
  warm: 载入商品库、预热模型，不读顾客数据；定时器事件也一样。返回的 `model` 见[预热](../deploy/models.md#预热)
  whoami: 返回调用者的 `appid` 和 `openid`
  inbox: 把 `seen`（消息的 id）记为已读，返回 `support`；不算一轮
  picture: 取名为 `name` 的上传图片，`data` 是 base64 的 JPEG；每人每分钟 300 张

blocks:
  shopName: 打开时：店名
  staff: 打开时：调用者是不是店员
  figures: 算式或活动列表
  detail: 商品详情；商品本身是 `products[0]`
  shelf: 货架的一页
  routine: 配一套；每步的卡片按顺序在 `products` 里
  questions: 商品详情：资料答得了的问题和答案
  table: 对比；不同的行在前
  shades: 选色号
  profile: 肤质档案
  aiGenerated: 措辞来自模型，客户端须标注“内容由AI生成”
  erased: 数据已删除：清空本地的聊天记录，换一个 `sessionId`
  placed: 刚下的订单号
  placedEarlier: 之前确认、当时没来得及告诉她的待付款订单号
  notice: 这一轮没能保存，给顾客看的提示
  cart: 购物车
  checkout: 待确认的订单。地址不在 `message` 里，必须画出来
  addressForm: 用 `wx.chooseAddress` 或表单取得地址，发 `{...tap, address}`
  returnForm: 发 `{...tap, kind, items, reason}`
  change: 待确认的修改，必须画出来
  order: 一单；能做什么只看它的 `buttons`
  orders: 20 单，每单只带前 3 种商品和最新一条动态；有更早的就带一个按钮。自有商城只有最近 20 单
  payCall: 任何回复都可能带：原样发给 `pay`，不必等结果
  support: 她有工单或没读的回复
  quiet: 这句话只发给了店员，不必显示 `message`
  templates: 订阅消息的主题到模板 id
  form: 备注、发票或寄回的运单：把各项的值按 `name` 并入 `tap` 发回
  returnAddress: 退货地址
  tracking: 物流插件 `openWaybillTracking` 的参数

taps:
  need: 设置或去掉条件，再搜索；都不带是跳过这一题。
  say: 替顾客说一句话，只用词典理解。
  search_products: 按现有的条件推荐。
  show_shelf: 货架的一页，在回复的 `shelf` 里。
  open_shop: 回到首页。
  resume: 继续上次的对话。
  start_over: 清空条件。
  small_talk: ◇ 寒暄。
  decline: ◇ 婉拒无关的话。
  ask_meaning: ◇ 反问她的意思。
  get_product_detail: 商品详情，或关于它的一个问题。
  pick_to_compare: ◇ 点选要对比的两款。
  compare_products: 对比两到四款。
  match_shade: 选色号。
  answer_faq: ◇ 回答店铺政策。
  ask_offers: 一款商品或购物车的优惠和到手价。
  claim_coupon: 凭口令领券。
  give_advice: ◇ 回答用法。
  check_pairing: ◇ 两种成分能不能一起用。
  explain_pick: 为什么推荐这一款。
  pick_one: ◇ 替她从卡片里定一款。
  compare_with_original: ◇ 把替代品和她原本想要的那款比。
  recall_purchase: ◇ 找出她买过的那一款，供同一句话接着问。
  find_alike: 找相近的商品。
  build_routine: 配一套，或改上一套的一步。
  buy_routine: ◇ 把这一套放进购物车。
  buy_again: 回购。
  watch_stock: 登记或取消到货通知。
  mind_health: ◇ 健康提醒。
  start_purchase: 结算。规格未定时只回按钮，没有地址时回 `addressForm`，否则另带 `checkout`。
  set_cart: 改购物车，回 `cart`。
  show_cart: 看购物车。
  empty_cart: 清空购物车。
  ask_which_line: ◇ 问是购物车里的哪一件。
  check_out: 结算购物车，回复同 `start_purchase`。
  drop_purchase: 放弃这次结算。
  ask_address_again: ◇ 地址没读准，再问一次。
  get_order_status: 回 `order`；不填单号而她有几单时回 `orders`。
  list_orders: 她的订单。
  list_earlier_orders: 更早的订单。
  change_address: 改地址。没有地址时回 `addressForm`，否则回 `change`。
  cancel_order: 取消订单，回 `change`。
  confirm_receipt: 确认收货，回 `change`。
  leave_order: 撤回这一单还没确认的修改。
  request_return: 申请退换。没说全时回 `returnForm`，否则回 `change`。
  urge_order: 催发货或催物流。
  track_parcel: 查物流。
  add_note: 写备注；空文字是删除。
  ask_invoice: 申请发票；没有抬头时回 `form`。
  enter_waybill: 填寄回的运单。
  call_person: 转人工。
  tell_staff: ◇ 把她的话转给店员。
  leave_staff: 回到导购。
  show_profile: 看肤质档案，带删除按钮。
  forget_my_skin: 删除肤质档案。
  delete_my_data: 说明会删掉什么，第一个按钮是确认；确认后的回复带 `erased`。
  confirm: ◇ 执行一个待确认的写操作。

actions:
  catalog.status: 商品库的概况。
  catalog.vocabulary: 商品、规格和问答的可选值。
  products.search: 找商品。
  products.get: 一款商品和它的规格。
  products.edit: 只发改过的字段：它们成为商家自己的值，不再被自动识别覆盖。一个规格的 `onHand`、`stock`、`received` 只能填一项。
  products.create: 新增商品，没给的属性从名称识别。
  products.delete: 删除商品，订单不受影响。
  products.guess: 这个名称会识别出哪些属性。
  pictures.add: 把上传的照片变成可以填进 `image` 或 `moreImages` 的地址。
  setup.get: 开张清单。
  demo.clear: 清除演示店。
  history.list: 改动记录，新的在前。
  history.undo: 撤销一次改动。没有可改回的则返回 `refused` 和 `kept`，这一版仍可撤销。
  import.upload: 上传文件的一块：60,000 字节，最后一块可以更短。块可以乱序、并发、重发。
  import.preview: 预览导入。结果保留一小时，什么都没变时发布直接用它。认不准列时返回 `unclear_columns`，带预览的 `columns` 和 `fields`、原因 `cause`，以及可以原样作为 `columns` 的 `suggestion`。
  import.publish: 发布，参数要和预览的相同。预览之后商品库有改动则返回 `conflict`。
  shades.import: 导入参考色号。
  export.start: 导出商品。
  export.chunk: 取导出文件的一块。
  content.get: 店名、问答、别名、开场按钮和归过类的话。
  content.try: 新顾客说这句话会得到什么；不问模型，不留记录。
  faqs.save: 保存问答；不填 `id` 是新增。
  faqs.delete: 删除问答。
  aliases.save: 保存别名。
  aliases.delete: 删除别名。
  filed.delete: 删除一句归过类的话。
  opening.save: 设置开场按钮。
  shop.rename: 改店名。
  options.get: 读一组[店铺设置](#店铺设置)。
  options.save: 改一组[店铺设置](#店铺设置)，只写要改的项。
  offers.list: 全部活动和各自的销售。
  offers.preview: 校验活动，给出叠加后的最低价，不保存。
  offers.save: 新建或修改活动。
  offers.pause: 暂停活动。
  offers.resume: 恢复活动。
  offers.end: 立即结束活动。
  dashboard.get: 经营看板。没有数据时，百分位、`share` 和 `value` 是 `null`。
  sales.export: 导出对账单：最近 `days` 天，或从 `from` 到 `to`。
  tokens.export: 导出模型用量。
  missed.list: 没听懂的话，问的人多的在前。处理过的消失，又没听懂会再出现。
  missed.alias: 把这句话里的一个词存为别名。
  missed.faq: 为这句话写一条问答。
  missed.file: 把这句话归到 `intent` 或 `faqId`。
  missed.dismiss: 忽略这句话。
  orders.list: 订单，新的在前，每页最多 20 单。
  orders.get: 一个订单。
  orders.confirmPayment: 确认收款，只用于没有接微信支付的店。
  orders.recordLatePayment: 登记订单取消后才在线下收到的钱（默认是全款），记为待退款。
  orders.lowerPrice: 把待付款的订单改低。
  orders.ship: 发货或更正运单。看过之后顾客改了地址，返回 `conflict`。
  orders.cancel: 取消订单，付过的钱记为待退款。
  shipments.export: 导出待发货的订单。
  shipments.preview: 预览运单表。
  shipments.ship: 按预览发货；`left` 不为 0 就再调用。预览后订单有变，返回 `conflict`。
  returns.approve: 同意退换；退货随即退款。
  returns.refuse: 拒绝退换，`note` 给顾客看。
  refunds.confirm: 登记线下退款，只用于 `manual` 的退款。
  carriers.list: 微信认的快递公司。
  restock.list: 到货登记，等的人多的在前。
  attention.list: 急事：快超时的订单和没发出去的。
  outbox.resend: 立即重发。
  outbox.dismiss: 忽略一条没能发出的。
  shoppers.block: 禁止这一单的顾客再下单，售后照常。
  shoppers.unblock: 解除禁止，用她的任何一单。
  shoppers.blocked: 被禁止的顾客：因为哪一单，从何时起。
  invoices.issue: 登记开票，`note` 给顾客看。
  tickets.list: 工单，各带最后 30 条对话。
  tickets.get: 一张工单。
  tickets.reply: 回复顾客；已关闭的会重新打开。
  tickets.close: 关闭工单，顾客看不到 `note`。`seen` 之后她又发了消息，返回 `conflict`。
  waiting.get: 各类待办的数目，数到 100 为止。
  notices.get: 消息提醒的设置。
  notices.templates: 小程序后台选用过的订阅消息模板。
  notices.choose: 为一种提醒选模板；空字符串是停用。
  notices.webhook: 接入企业微信群；空字符串是停用。
  notices.subscribe: 记下调用者已同意订阅。
  staff.list: 店员和邀请。
  staff.add: 按 openid 添加店员。
  staff.remove: 移除店员和她发出的邀请；不能移除自己。
  staff.rename: 改称呼。
  staff.invite: 生成邀请码。
  staff.withdraw: 收回邀请。
  staff.join: 凭邀请码加入；不是店员也能调用。

# Only for the actions that return a plain dict. tests/docs checks these keys against real replies.
returns:
  catalog.status: "`version`、`shopName`、`productCount`"
  catalog.vocabulary: "`fields`：字段名到 `[{value, label}]`"
  products.get: "`product`：[[Product]]"
  products.edit: &edited "[[daogou.catalog.versions.publisher:Published]] 的各键，和 `product`：[[Product]]"
  products.create: *edited
  products.guess: "`guessed`：字段名到取值"
  history.list: "`entries`：[[daogou.catalog.versions.history:EntryView]] 的列表"
  import.upload: "`received`，即 `index`"
  import.preview: "`preview`：[[daogou.catalog.importer.preview:PreviewView]]；`demo`：店里还有没有演示商品"
  export.start: &file "`exportId`、`fileName`、`count`（块数，用 `export.chunk` 取）"
  sales.export: *file
  shipments.export: "`exportId`、`fileName`、`count`（块数）、`orders`（单数）、`more`（还有没导出的）"
  export.chunk: "`data`：base64，逐块解码后依次写入文件"
  tokens.export: "`fileName`、`data`（整个 CSV 的 base64）"
  content.get: "`shopName`、`faqs`（`[{id, question, answer, topic, keywords}]`）、`aliases`（`[{word, means}]`）、`opening`（`[{label, text}]`）、`keepDefaults`、`filed`（`[{text, intent, faqId, meaning}]`）"
  content.try: "`previews`：[[daogou.merchant.previews:Preview]] 的列表"
  options.get: "`values`"
  offers.list: "`offers`：[[daogou.merchant.offers:OfferView]] 的列表；供表单用的 `names`、`categories`、`brands`"
  missed.list: "`total`、`messages`（`[{id, text, count, shoppers, lastAt}]`）、`intents`（`[{value, label}]`）"
  orders.list: "`orders`：[[StaffOrder]] 的列表；`cursor`；可能有 `payCall`"
  orders.get: &order "`order`：[[StaffOrder]]；可能有 `payCall`"
  orders.confirmPayment: *order
  orders.recordLatePayment: *order
  orders.lowerPrice: *order
  orders.ship: *order
  orders.cancel: *order
  returns.approve: *order
  returns.refuse: *order
  refunds.confirm: *order
  shoppers.block: *order
  shoppers.unblock: *order
  invoices.issue: *order
  shoppers.blocked: "`shoppers`（`[{orderNo, at}]`）、`cursor`"
  shipments.preview: "`preview`：[[daogou.merchant.waybills.actions:PreviewView]]"
  carriers.list: "`common`、`others`：名字的列表"
  restock.list: "`wanted`：`[{productId, name, option, shoppers}]`"
  tickets.list: "`tickets`：[[daogou.support.tickets:TicketView]] 的列表；`cursor`"
  tickets.get: "`ticket`：[[daogou.support.tickets:TicketView]]；`unread`（她还没读的回复的 id）；她的 `orders` 和 `cart`"
  tickets.reply: "`ticket`、`unread`"
  tickets.close: "`ticket`"
  waiting.get: "`waiting`（`{tickets, unpaid, paid, returning, refunding, attention}`）、`templates`"
  notices.get: &notices "`topics`（`[{topic, label, forStaff, template}]`）、`webhook`（是否已接入）"
  notices.choose: *notices
  notices.webhook: *notices
  notices.templates: "`templates`"
  staff.join: "`name`"

shapes:
  Product: "[[daogou.catalog.edits.fields:ProductFields]] 的各键，另有 `id`、`price`（最低的）、`lacksLabel`（法定标签没填全）、`inferred`（自动识别的字段）和 `skus`。每个规格是 [[daogou.catalog.edits.fields:SkuFields]] 的各键（没有 `received`），另有 `reserved`（待发）、`struckPrice`、`suggestedPrice` 和 `inferred`。"
  StaffOrder: "[[daogou.orders.views:OrderView]] 的各键，另有 `version`、`actions`（现在能做的 action）、`refundableShipping` 和 `wechat`（发货期限或上报的结果，`{text, urgent}` 或 `null`）。单个订单还带 `replaceable`：待处理的换货申请的编号到 `[{line, name, skus: [{id, name}]}]`，即可以补发的规格。"

# By `Type.key`, or by the key alone for every type.
fields:
  Event.sessionId: 客户端生成并保存。它和 openid 合起来才指向一次对话
  Event.requestId: 最近 8 个再发一次，得到第一次的结果；更早的按新请求处理，但写操作仍不重复
  Event.sentAtMs: 发出的时刻，按服务端的时钟：上个回复的 `trace.atMs` 加此后过去的毫秒。路上和排队超过 200 毫秒的部分从等模型的时间里扣；晚于现在或早 6 秒以上的不理会
  Event.replyTo: 最近收到的回复的 `trace.id`。之后的回复（最多 3 个）当作她没看到，不影响“第一个”和“换一批”
  Event.userInput: 她打的字
  Event.tap: 一个 [tap](#tap)，从不调用模型。它和 `userInput` 最多有一个；都没有是打开或恢复对话
  Envelope.message: 先说结论，最多 300 字
  Envelope.slots: 整个对话的[条件](values.md#槽位)
  Envelope.needs: 已理解的条件，点一下即去掉
  Summary.degraded: 模型、存储或工具出了问题，回答打了折扣
  Summary.saved: 这一轮已保存
  Summary.lost: 没听懂，只能反问
  Summary.modelFailure: "[降级的原因](../deploy/models.md#降级的原因)"
  Card.price: 符合条件且有货的最便宜规格，已含限时价
  Card.unconfirmed: 资料未能确认的需求
  Card.offers: 优惠的标签
  Button.open: 由客户端直接打开；`tap` 照常可以发
  Button.subscribe: 先用 `templates` 里这个主题的模板调用 `wx.requestSubscribeMessage`
  Opens.type: "`contact` 是微信客服（没有 `card` 时发 `tap` 叫店员）；`address` 打开 `addressForm`；`page` 跳到 `path`；`pay` 依次 `prepay`、`wx.requestPayment`、`settle`，再发 `tap`；`receipt` 打开 `weappOrderConfirm`，再发 `tap`"
  ProductPage.label: 法定标签
  SkuOffer.estimate: 预估到手价
  SkuOffer.former: 划线价和依据
  Routine.total: 结算时商品的应付金额
  goods: 商品金额，优惠前
  PressingView.goods: 买了什么
  savings: 每笔优惠
  Cart.payable: 优惠后，不含运费
  CartItem.problem: 已下架、暂时缺货、只剩几件，或空；有问题的不结算
  line: 订单里的第几行，从 0 起
  gift: 赠品，`price` 为 0
  AddressForm.required: 为假时已有地址，只是可以换
  AddressForm.problem: 不为空时她打的地址没读准，`current` 是读到的部分，请直接打开表单
  ReturnForm.items: "`quantity` 是最多能退几件"
  AddressFields.region: 省市区；可以并入 `detail`
  OrderView.state: &state "`unpaid`、`paid`、`shipped`、`received` 或 `cancelled`"
  HerOrder.state: *state
  OrderView.address: &address "`{name, phone, region, detail}`"
  HerOrder.address: *address
  payBy: 付款期限
  events: "`[{at, text}]`，新的在前"
  stale: 商城没有应答，这是上次查到的
  itemCount: 共有几种商品
  ReturnView.state: "`requested`、`approved` 或 `refused`"
  RefundView.manual: 要店员线下退
  Support.messages: 用 `inbox` 回执之前每次都带
  product_id: 商品
  sku_id: 规格
  order_no: 订单号；不填时，只有一单说得通就是它，否则问她
  set: 要设的[条件](values.md#槽位)
  Edit.set: 商品的字段
  Need.drop: 条件到要去掉的取值；`null` 是整项去掉
  Need.fresh: 开始新的搜索，只留下描述她自己的条件
  Need.guided: 开始引导，可以先问再给商品
  Detail.option: &option 她说的色号或容量
  Purchase.option: *option
  Detail.about: 她问是否符合的条件
  Detail.beside: 她要一起用的成分
  BuildRoutine.swap: 要换的一步
  BuildRoutine.drop: 要去掉的一步
  BuildRoutine.total: 新的总预算
  also: 同时处理的其他行
  Purchase.without: 她不要的规格
  Purchase.into_cart: 放进购物车，不结算
  Purchase.on_top: 件数加在购物车已有的之上
  new_address: 请她另填地址
  coupon: 活动编号或 `none`；默认用最省的
  SetCart.quantity: 改成几件，0 是移除；不填是至少一件
  AskOffers.top_up: 推荐凑单的商品
  AskOffers.for_shipping: 凑到包邮
  EarlierOrders.skip: 跳过最近几单
  AddNote.buying: 备注写在这次结算上
  Confirm.action: 待确认操作的 id
  uploadId: 客户端为一个文件生成，先用 `import.upload` 传
  index: 第几块，从 0 起
  Chunk.count: 总块数
  Chunk.data: 这一块的 base64
  Table.columns: "[字段](values.md#商品表的表头)到表头或位置（从 1 起，0 是不读），如 `{\"name\": 2}`；`several` 的字段可以写几个位置"
  Table.replace: 同时移除文件里没有的
  Preview.sheet: 只读这张工作表
  skipBadRows: 跳过问题行
  recount: 库存和上次导入的一样也照改
  Publish.version: &previewed 预览给出的 `version`
  Ship.version: *previewed
  Shipment.version: 读到的订单的 `version`
  Undo.version: 默认是最近一次还能撤销的
  Preview.carrier: 表里没写快递公司时用
  Search.missing: 只看缺这个字段的，如 `category`、`label`
  cursor: 上一页给出的；没有下一页时为空
  days: 含今天的天数
  onHand: 库存：架上的件数，含待发；`null` 是不限
  stock: 可售：除去待发还能卖几件
  received: 入库：加在现有库存上；不限的规格要先盘点
  Approval.restock: 退回的商品放回库存
  Approval.refundShipping: 运费也退
  Approval.replacements: 换货补发的规格，从库存里扣除
  returnId: "`returns[].id`"
  refundId: "`refunds[].id`"
  cancelUnpaid: 同时取消她所有待付款的订单
  Closing.seen: 看到的最后一条的 `id`
  threadOnly: 不取订单和购物车
  Filing.text: 只记这几个字
  AsFaq.id: 这句话的 id
  ButtonFields.label: 按钮上的字
  FaqFields.topic: "[主题](values.md#问答的主题)"
  OfferForm.id: 填了是修改
  OfferForm.kind: "`timed_price` 填 `price` 或 `percentOff`，可以限 `skuIds`；`multi_buy` 填 `tiers`（`count`、`percentOff`）；`spend` 填 `tiers`（`from`、`off`），可以加 `repeat`、`mostOff`；`coupon` 填 `from`，和 `off` 或 `percentOff` 加 `mostOff`；`gift` 填 `from`、`giftProductId`"
  OfferForm.startsAt: 北京时间，如 `2027-11-11 00:00`
  OfferForm.productIds: 范围是这些商品，加上同时符合品类和品牌的；都不填是全店
  percentOff: 减百分之几，15 是八五折
  OfferView.offer: 可以再交给 `offers.save`
  Rules.addressUntil: 最晚到哪个状态还能改地址
  Rules.cancelUntil: 最晚到哪个状态还能取消
  Service.restDays: 休息日，周一是 1
  warnings: 给店员看的提示
  details: "`summary` 没写到的前后值"
  kept: 撤销时因为之后又改过而保留的
  PreviewView.priceColumns: 售价取自的列
  PreviewView.counts: 各类的总数。商品表是 `added`、`changed`、`removed`、`removedSkus`、`unchanged`、`priceMoves`、`repeatedStock`、`badRows`，各列表最多给 20 项；运单表是 `ready`、`already`、`blank`、`problems`，最多给 100 项
  PreviewView.added: "`[{id, name, price, category}]`"
  PreviewView.changed: "`[{id, name, fields}]`"
  PreviewView.removed: "`[{id, name}]`"
  PreviewView.removedSkus: "`[{id, name, sku}]`"
  PreviewView.priceMoves: "`[{id, name, sku, from, to, large}]`，变动大的在前；涨一倍或降一半以上是 `large`"
  PreviewView.repeatedStock: "`[{id, name, sku, inFile, onHand}]`：库存和上次导入的一样、和现在不同"
  PreviewView.problems: 问题行；商品表的是 `[{row, column, message}]`
  PreviewView.missing: "`[{field, label, count}]`"
  ColumnView.field: 为空是没用到
  Dashboard.daily: "`[{day, turns, conversations, ordered, p95Ms, tokens}]`，旧的在前"
  Dashboard.unmet: "`[{need, count}]`，前 20 项"
  Dashboard.missed: 同 `missed.list`，前 20 项
  Dashboard.tokens: "`[{day, model, calls, tokens}]`"
  Stage.stage: "`conversations`、`shown`、`detail`、`ordered`"
  Latency.buckets: "`[{upToMs, count}]`，从快到慢，不累计，最后一档没有上限"
  Reading.key: "`turnTime`、`toolSuccess`、`stateSaved`、`fallbackRate`、`parseErrors`、`cacheHits`"
  TicketView.reason: "`person`、`harm`、`failures`、`urge`、`invoice`、`refund` 或 `stuck`"
  Said.text: 顾客的话
  Said.message: 导购的回答
  Said.reply: 店员的回复，`by` 是谁
  StaffView.members: "`[{openid, name, me}]`"
  StaffView.invitations: "`[{name, until}]`"
